@echo off
rem Has a double-clicked pack open in the editor beside this file, for this user alone.
reg add HKCU\Software\Classes\.tilewright /ve /d Tilewright.Pack /f
reg add HKCU\Software\Classes\Tilewright.Pack\shell\open\command /ve /d "\"%~dp0tilewright-editor.exe\" \"%%1\"" /f
rem A save is a .json file, for which the editor is only offered under "Open with".
reg add HKCU\Software\Classes\.json\OpenWithProgids /v Tilewright.Pack /d "" /f
