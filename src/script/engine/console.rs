use mlua::{Function, Table};

use super::{Engine, loader};
use crate::Result;
use crate::files::TextFile;
use crate::ruleset::LuaSource;
use crate::script::context::Mode;
use crate::script::program::Rule;
use crate::state::{Journal, Object, State};

impl Engine {
    /// Runs a line of Lua that looks at a game, and gives what it prints and then its value.
    ///
    /// The line can use `game`, `player` and all that rules can. It changes nothing.
    pub fn inspect(&self, state: &State, code: &str) -> Result<String> {
        let mut journal = Journal::default();
        let value = self.recording(&mut journal, || self.evaluate(state, code))?;
        let printed = journal.printed.into_iter().map(|(_, text)| text);
        Ok(printed
            .chain(Some(value).filter(|value| !value.is_empty()))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    fn evaluate(&self, state: &State, code: &str) -> Result<String> {
        let seat = state.flow.stage().map_or(state.flow.seat, |stage| stage.seat);
        self.on(&mut state.clone(), |context| {
            let (vm, host) = (&context.vm, &context.program()?.host);
            let scope = vm.lua.create_table()?;
            for (name, object) in [("game", Object::Game), ("player", Object::Player(seat))] {
                scope.raw_set(name, context.mirror.table(vm, object)?)?;
            }
            scope.set_metatable(Some(
                vm.lua.create_table_from([("__index", host.get::<Table>("globals")?)])?,
            ))?;
            let compile = |code: String| {
                let source =
                    LuaSource::new(0, None, TextFile::from_text("console".into(), None, code));
                loader::compile(vm, None, &source, &scope)
            };
            let chunk = compile(format!("return {code}")).or_else(|_| compile(code.to_owned()))?;
            let line = Rule::new(&vm.lua, host.get::<Function>("console")?.call(chunk)?, None)?;
            context.run(&line, Mode::Score, &[], |shown| {
                Ok(shown.text().unwrap_or_default().to_owned())
            })
        })
    }
}
