use mlua::{Function, Lua, RegistryKey};

use crate::{Location, Result};

/// A Lua function, and where it was written.
pub(in crate::script) struct Rule {
    pub function: RegistryKey,
    pub location: Option<Location>,
}

impl Rule {
    pub fn new(lua: &Lua, function: Function, location: Option<Location>) -> Result<Self> {
        Ok(Self { function: lua.create_registry_value(function)?, location })
    }
}
