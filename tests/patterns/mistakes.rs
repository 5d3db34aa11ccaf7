use crate::orchard::{self, rule, table};
use crate::support::Desk;

#[test]
fn a_mistake_is_found_on_loading_with_its_line_and_a_fix() {
    for (keys, line, said) in [
        ("each = 'aple'", 2, "did you mean \"apple\"?"),
        ("each = 'colum'", 2, "did you mean \"column\"?"),
        ("each = 'row'; pionts = 3", 3, "did you mean \"points\"?"),
        ("each = 'row'; points = 'bonnus'", 3, "did you mean \"bonus\"?"),
        ("each = 'row'; points = 'apple'", 3, "write { count = \"apple\" }"),
        ("each = 'row'; points = '3'", 3, "leave out the quotes"),
        ("each = 'row'; where = 'on the egde'", 3, "did you mean \"on the edge\"?"),
        ("each = 'row'; size = 3", 3, "\"size\" does nothing here"),
        ("count = 'bee'; points = 2", 3, "write times"),
        ("count = 'bee'; among = 'neighbors'", 3, "did you mean \"neighbours\"?"),
        ("count = 'bee'; in = 'baskit'", 3, "did you mean \"basket\"?"),
        ("count = 'bee'; different = 'bee'", 3, "both \"count\" and \"different\""),
        ("count = 'bee'; per = 0", 3, "divided by 0"),
        ("count = 'bee'; table = []", 3, "this list is empty"),
        ("count = 'bee'; category = 'none'", 3, "there is no category \"none\""),
        ("count = 'bee'; when = 'completed'", 3, "only a region can be completed"),
        ("count = 'bee'; at_least = '{weight}'", 3, "write { field = \"weight\" }"),
        ("field = 'hue'", 2, "holds no number"),
        ("each = 'shape'", 1, "add shape"),
        ("each = 'region'", 1, "add of"),
        ("each = 'bee'; points = { count = 'bee', rank = 1 }", 3, "at the top of a rule"),
        ("name = 'Empty'", 1, "does not say what to look at"),
        ("measure = 'rule'", 1, "depends on itself"),
        ("rule = 'missing'", 2, "write function rules.missing"),
    ] {
        let problem = table(&rule(keys), "", &[""]).err().unwrap_or_else(|| panic!("{keys}"));
        let summary = problem.summary();
        assert!(summary.starts_with(&format!("orchard/more.toml:{line}:")), "{keys}: {summary}");
        assert!(summary.contains(said), "{keys}: {summary}");
    }
}

#[test]
fn measures_that_multiply_without_end_are_refused() {
    let doubling = (0..30).map(|n| format!("m{n}.points = ['m{0}', 'm{0}']\n", n + 1));
    let toml = format!("[measures]\n{}m30.points = 1", doubling.take(30).collect::<String>());
    let message = table(&toml, "", &[""]).unwrap_err().summary();
    assert!(
        message.contains("more.toml:2") && message.contains("chain") | message.contains("limit"),
        "{message}"
    );
}

#[test]
fn a_search_that_would_take_hours_is_stopped() {
    let nested = (0..9).fold("1".to_owned(), |inner, _| {
        format!("{{ each = 'cell', in = 'plot', points = {inner} }}")
    });
    let (engine, state) = table(&rule(&format!("points = {nested}")), "", &[""]).unwrap();
    let message = engine.standings(&state).unwrap_err().summary();
    assert!(
        message.starts_with("orchard/more.toml:1: this pattern looks at more than the limit"),
        "{message}"
    );
}

#[test]
fn check_warns_of_a_rule_that_never_scored() {
    let desk = Desk::new();
    let toml = format!("{}[scoring.always]\npoints = 'bonus'", rule("each = 'apple'"));
    orchard::write(&desk, &toml, "");
    let run = desk.run("check orchard");
    assert_eq!(run.stderr.matches("never scored").count(), 1, "{}", run.stderr);
    assert!(run.stderr.contains("\"rule\" never scored") && run.stderr.contains("more.toml:1"));
    assert!(!run.stderr.contains("no rule uses"), "{}", run.stderr);
}

#[test]
fn a_choice_among_too_many_matches_is_an_error_and_not_a_guess() {
    let desk = Desk::new();
    let keys = "each = 'shape'; in = 'field'; shape = ['cell . . cell', '. . . .', '. . . .', '. cell . .']; overlap = false";
    orchard::write(&desk, &format!("grids.field.size = [12, 12]\n{}", rule(keys)), "");
    let said = desk.refusal("play orchard --bots random");
    assert!(said.contains("more than the limit") && said.contains("more.toml:2"), "{said}");
}
