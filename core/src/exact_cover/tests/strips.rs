//! Strips against the tree search of each length, and the search along a very long one.

use super::{
    frontier::{TETROMINOES, placements},
    *,
};
use crate::exact_cover::engine::Event;

fn strip_of(width: usize, shapes: &[&str]) -> Transfer {
    let mut strip = Strip::new(width);
    for option in placements(width, width, shapes)
        .iter()
        .filter(|it| it[0].0 < width)
    {
        strip.option(
            &option
                .iter()
                .map(|it| (it.0 / width, it.0 % width))
                .collect_vec(),
            &[],
        );
    }
    strip.transfer(&Runner::alone()).unwrap()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn counts_and_recurrences_agree_with_a_search_of_each_length(
        options in vec((vec((0..3_usize, 0..2_usize), 1..4), 0..5_usize), 1..7),
        is_optional: bool,
        limit in (0..3_u32, prop_oneof![2..4_u32, Just(u32::MAX)]),
    ) {
        let mut strip = Strip::new(2);
        let piece = strip.limited(limit.0..=limit.1);
        if is_optional {
            strip.optional(1);
        }
        let options = options.into_iter().map(|(cells, kind)| (cells.into_iter().unique().collect_vec(), kind == 0)).collect_vec();
        for (cells, is_limited) in &options {
            strip.option(cells, is_limited.then_some(piece).as_slice());
        }
        let transfer = strip.transfer(&Runner::alone()).unwrap();
        for (length, count) in (1..6).zip(transfer.counts()) {
            let placed = iproduct!(&options, 0..length).filter_map(|((cells, is_limited), start)| {
                let first = cells.iter().map(|it| it.0).min()?;
                let items = cells.iter().map(|it| 1 + 2 * (start + it.0 - first) + it.1);
                let items = items.chain(is_limited.then_some(0));
                items.map(|it| (it <= 2 * length).then_some((it, None))).collect()
            });
            let cells = [(1, 1), ((!is_optional).into(), 1)].repeat(length);
            let plain = Plain { ranges: [&[(limit.0, limit.1.min(99))], &cells[..]].concat(), secondary: 0, options: placed.collect() };
            prop_assert_eq!(plain.build().solver().memo(false).count().value.solutions, count);
        }

        let recurrence = transfer.recurrence(&Runner::alone()).unwrap();
        let number = |it: &dyn ToString| it.to_string().parse::<num_bigint::BigInt>().unwrap();
        let mut terms = vec![u8::from(limit.0 == 0).into()];
        terms.extend(transfer.counts().take(3 * transfer.states() + 5).map(|it| number(&it)));
        let factors = recurrence.coefficients.iter().map(|it| number(it)).collect_vec();
        for (n, term) in terms.iter().enumerate() {
            let earlier = factors.iter().zip(terms[..n].iter().rev()).map(|(a, b)| a * b);
            let extra = recurrence.numerator.get(n).map(|it| number(it));
            prop_assert!(n < recurrence.from || extra.is_none());
            prop_assert_eq!(&earlier.chain(extra).sum::<num_bigint::BigInt>(), term);
        }
    }
}

#[test]
fn recurrences_are_the_published_ones() {
    let recurrence = strip_of(3, &["###", "##/#."])
        .recurrence(&Runner::alone())
        .unwrap();
    assert_eq!(recurrence.coefficients, [1, 2, 6, 1, 0, -1]);
    let expected = "(1 - x^3) / (1 - x - 2*x^2 - 6*x^3 - x^4 + x^6)";
    assert_eq!(recurrence.generating_function(), expected);

    let transfer = strip_of(4, &TETROMINOES);
    assert_eq!(
        transfer.counts().take(6).collect_vec(),
        [1, 4, 23, 117, 454, 2003]
    );
    assert_eq!(
        transfer
            .recurrence(&Runner::alone())
            .unwrap()
            .coefficients
            .len(),
        35
    );
}

#[test]
fn the_first_solution_of_a_long_strip_takes_work_in_proportion() {
    let ticks = |cells: usize| {
        let pairs = (1..cells).map(|it| vec![(it - 1, None), (it, None)]);
        let plain = Plain {
            ranges: vec![(1, 1); cells],
            secondary: 0,
            options: (0..cells).map(|it| vec![(it, None)]).chain(pairs).collect(),
        };
        let solver = plain.build().solver();
        let mut explorer = solver.setup.tree().explorer();
        assert_eq!(explorer.advance(u64::MAX), Event::Solution);
        // The learner reads every item for each choice, so it must get no turn.
        assert_eq!(solver.first().unwrap().indices(), explorer.found.options);
        explorer.search.ticks()
    };
    assert!(ticks(200_000) < 13 * ticks(20_000));
}
