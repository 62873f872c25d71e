//! Which parts may stay together. A group's places are shared by all the parts that claim it, so
//! the stuck parts are given their groups together.

use itertools::Itertools;

use super::Assembly;

/// Whether the pieces are all in the same group and could be in no other, like the rings of a
/// welded cage. No attempt is made to take such a part apart.
pub(super) fn is_one_unit(assembly: &Assembly, part: &[usize]) -> bool {
    let sole_group = |piece: &usize| {
        let quotas = assembly.quotas().iter();
        let quota = quotas
            .filter(|quota| quota.pieces.contains(piece))
            .exactly_one()
            .ok()?;
        (quota.count >= quota.pieces.len()).then_some(quota.group)
    };
    sole_group(&part[0])
        .is_some_and(|group| part.iter().all(|piece| sole_group(piece) == Some(group)))
}

/// Whether each of the parts can be given a group that has room for all its pieces.
pub(super) fn can_hold(assembly: &Assembly, parts: &[impl AsRef<[usize]>]) -> bool {
    let room: Vec<usize> = assembly.quotas().iter().map(|quota| quota.count).collect();
    assign(assembly, parts, &room)
}

fn assign(assembly: &Assembly, parts: &[impl AsRef<[usize]>], room: &[usize]) -> bool {
    let Some((part, earlier)) = parts.split_last() else {
        return true;
    };
    let (part, quotas) = (part.as_ref(), assembly.quotas());
    let room_after = |group: u32| {
        let mut room = room.to_vec();
        for piece in part {
            let quota = (0..quotas.len()).find(|&index| {
                room[index] > 0
                    && quotas[index].group == group
                    && quotas[index].pieces.contains(piece)
            })?;
            room[quota] -= 1;
        }
        Some(room)
    };
    quotas
        .iter()
        .filter(|quota| quota.pieces.contains(&part[0]))
        .filter_map(|quota| room_after(quota.group))
        .any(|room| assign(assembly, earlier, &room))
}
