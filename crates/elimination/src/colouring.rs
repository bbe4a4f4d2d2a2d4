//! Colours the graph of a symmetric pattern greedily: each row takes the first colour that no earlier neighbour has.

use crate::{Fault, Pattern, Result, filled};

/// Returns the number of colours, which count from zero. `reordering`, if given, gets the rows in order of colour.
pub fn colour(pattern: &Pattern, colours: &mut [i32], reordering: Option<&mut [i32]>) -> Result<usize> {
    let order = pattern.order();
    // For each colour, the latest row that has a neighbour of that colour.
    let mut barred_for = filled(order, usize::MAX)?;
    let mut sizes = filled(order, 0)?;
    for row in 0..order {
        for entry in pattern.entries(row)? {
            match pattern.column(entry) {
                neighbour if neighbour < row => barred_for[colours[neighbour] as usize] = row,
                neighbour if neighbour < order => {}
                _ => return Err(Fault::BadIndex),
            }
        }
        let colour = barred_for.iter().take_while(|&&barred| barred == row).count();
        colours[row] = colour as i32;
        sizes[colour] += 1;
    }
    let count = sizes.iter().take_while(|&&size| size > 0).count();
    if let Some(reordering) = reordering {
        let mut next_places = sizes;
        let mut total = 0;
        for place in &mut next_places[..count] {
            total += std::mem::replace(place, total);
        }
        for (row, &colour) in colours.iter().enumerate() {
            let place = &mut next_places[colour as usize];
            reordering[*place] = row as i32;
            *place += 1;
        }
    }
    Ok(count)
}
