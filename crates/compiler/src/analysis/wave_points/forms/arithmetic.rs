//! Sums, products and quotients of forms. Each gives nothing where the result is no form, or too large a one.

use super::{Form, Forms, Monomial};
use crate::analysis::wave_points::threads::PerThread;

const MAX_TERMS: usize = 16;
const MAX_DEGREE: usize = 5;

impl Forms<'_> {
    fn collect(&mut self, constant: PerThread, mut terms: Vec<(Monomial, PerThread)>) -> Option<Form> {
        terms.sort_by(|first, second| first.0.cmp(&second.0));
        terms.dedup_by(|next, kept| {
            let are_alike = next.0 == kept.0;
            if are_alike {
                kept.1 = self.threads.add(kept.1, next.1);
            }
            are_alike
        });
        terms.retain(|(_, coefficient)| coefficient.as_constant() != Some(0));
        let is_small = terms.len() <= MAX_TERMS && terms.iter().all(|(monomial, _)| monomial.len() <= MAX_DEGREE);
        is_small.then(|| Form { constant, terms: terms.into() })
    }

    pub fn add(&mut self, left: &Form, right: &Form) -> Option<Form> {
        let constant = self.threads.add(left.constant, right.constant);
        if left.terms.is_empty() || right.terms.is_empty() {
            let terms = if left.terms.is_empty() { &right.terms } else { &left.terms };
            return Some(Form { constant, terms: terms.clone() });
        }
        self.collect(constant, [&left.terms[..], &right.terms[..]].concat())
    }

    pub fn subtract(&mut self, left: &Form, right: &Form) -> Option<Form> {
        let negated = self.multiply(right, &Form::number(-1))?;
        self.add(left, &negated)
    }

    pub fn multiply(&mut self, left: &Form, right: &Form) -> Option<Form> {
        let mut terms = Vec::new();
        for (form, other) in [(left, right), (right, left)] {
            for (monomial, coefficient) in form.terms.iter() {
                terms.push((monomial.clone(), self.threads.multiply(*coefficient, other.constant)));
            }
        }
        for (first, first_coefficient) in left.terms.iter() {
            for (second, second_coefficient) in right.terms.iter() {
                let mut monomial = [&first[..], &second[..]].concat();
                monomial.sort_unstable();
                terms.push((monomial, self.threads.multiply(*first_coefficient, *second_coefficient)));
            }
        }
        let constant = self.threads.multiply(left.constant, right.constant);
        self.collect(constant, terms)
    }

    /// Whether a positive number divides all of a form but its constant.
    fn divides_terms(&self, divisor: i64, form: &Form) -> bool {
        divisor > 0 && form.terms.iter().all(|term| self.threads.divisor(term.1).is_multiple_of(divisor as u64))
    }

    /// Rounds down.
    pub fn divide(&mut self, form: &Form, divisor: i64) -> Option<Form> {
        if !self.divides_terms(divisor, form) {
            return None;
        }
        let mut divide = |number| self.threads.map(number, |value| value.div_euclid(divisor));
        let terms = form.terms.iter().map(|(monomial, coefficient)| (monomial.clone(), divide(*coefficient))).collect();
        Some(Form { constant: divide(form.constant), terms })
    }

    /// It is never negative.
    pub fn remainder(&mut self, form: &Form, divisor: i64) -> Option<PerThread> {
        self.divides_terms(divisor, form).then(|| self.threads.map(form.constant, |value| value.rem_euclid(divisor)))
    }
}
