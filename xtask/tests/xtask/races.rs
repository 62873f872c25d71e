use crate::scratch::Scratch;

#[test]
fn a_race_fails_on_another_answer_but_not_on_a_missing_peer() {
    let scratch = Scratch::new();
    for (peer, expected, words) in [
        ("['adder', '1', '3']", 0, "sums: geometric mean"),
        ("['adder', '1', '4']", 1, "MISMATCH"),
        ("['no-such-program']", 0, "other skipped: not found"),
    ] {
        let race = "[[race]]\nname = 'four'\nsuite = 'sums'\nargs = ['2', '2']\nanswer = 'sum'";
        let peer = format!("[[race.peer]]\nname = 'other'\nanswer = ':(\\d+)'\ncommand = {peer}");
        scratch.write("adder/benches/peers.toml", &format!("{race}\n{peer}"));
        let (status, out, _) = scratch.xtask(&["bench"]);
        assert_eq!(status, expected, "{out}");
        assert!(out.contains(words), "{out}");
    }
}

#[test]
fn without_inputs_only_the_races_that_need_them_are_skipped() {
    let scratch = Scratch::new();
    scratch.write("xtask/peers/empty", "");
    let races = "[[prepare]]\ncommand = ['adder', '{inputs}']\nstdout = '{scratch}/outside'
        [[race]]\nname = 'outside'\nargs = ['{scratch}/outside']
        [[race]]\nname = 'own'\nargs = ['2', '2']
        peer = [{ name = 'other', command = ['adder'], stdin = '{peers}/empty' }]";
    scratch.write("adder/benches/peers.toml", races);
    let (status, out, _) = scratch.xtask(&["bench"]);
    assert!(out.contains("outside: skipped: needs --inputs"), "{out}");
    assert!(status == 0 && out.trim_end().ends_with('×'), "{out}");
}

#[test]
fn a_race_is_run_for_each_word() {
    let scratch = Scratch::new();
    let race =
        "[[race]]\neach = ['3', '4']\nname = 'plus {each}'\nargs = ['2', '{each}']\nanswer = 'sum'";
    scratch.write("adder/benches/peers.toml", race);
    let (status, out, _) = scratch.xtask(&["bench"]);
    let lines: Vec<_> = out.lines().collect();
    assert!(status == 0 && lines.len() == 2, "{out}");
    assert!(
        lines[0].contains("plus 3") && lines[0].ends_with("(5)"),
        "{out}"
    );
    assert!(
        lines[1].contains("plus 4") && lines[1].ends_with("(6)"),
        "{out}"
    );
}
