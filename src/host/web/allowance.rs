use std::time::Instant;

use crate::host::limits::Rate;

/// How much of a rate is left to a page. It fills again with time.
pub struct Allowance {
    rate: Rate,
    left: f32,
    counted: Instant,
}

impl Allowance {
    pub fn new(rate: Rate) -> Self {
        Self { rate, left: rate.at_once, counted: Instant::now() }
    }

    /// Uses one, or says why it cannot.
    pub fn spend(&mut self) -> Result<(), String> {
        let last = std::mem::replace(&mut self.counted, Instant::now());
        let gained = (self.counted - last).as_secs_f32() * self.rate.each_second;
        self.left = (self.left + gained).min(self.rate.at_once);
        if self.left < 1.0 {
            return Err(format!(
                "That is too fast: the limit is {} a second.",
                self.rate.each_second
            ));
        }
        self.left -= 1.0;
        Ok(())
    }
}
