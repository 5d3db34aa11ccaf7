//! The Print dialog.

use crate::user::User;

#[test]
fn one_card_is_printed_folded_over_in_little_ink() {
    let mut user = User::at("aetherya", 2, 0);
    user.click("Components");
    user.click("Print…");
    user.click("Which cards to print");
    user.click("Elf");
    user.click("Which cards to print");
    user.assert_sees("Sheet 1 of 1");
    user.click("Folded over");
    user.assert_sees("Sheet 1 of 2");
    user.click("A3");
    user.click("Low ink: lines on white, and pale pictures");
    user.answer("elves.pdf");
    user.wait_until(|user| user.sees("with 1 page"));
}
