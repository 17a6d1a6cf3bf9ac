//! Laws of candidates and of weaving, which need no sandbox.

use super::candidate::Tier;
use super::{edits, weave};
use crate::code;
use crate::exercise::{Exercise, Folder};

/// Python as it may be laid out, however seldom.
const LAYOUTS: [&str; 6] = [
    "def f(größe, *more, k=1):\n\t'''Doc\n\tstring'''\n\tfor é in größe: k += é; print('é' * k)\n\tif k: return k\n\telse: return -1\n",
    "def f(x):\n  t = (x +\n       1) \\\n    * 2  # twice\n\n  # why\n  while not (t > 0 and\n     x):\n    t -= 1\n  else:\n    pass\n  return t, x\n",
    "n = int(input())\nprint(f'{n + 1:>3} {n=}', *[i for i in range(n) if i % 2], sep='')\nif (m := n // 2) == 1 or 2: print(m)\nelif(m)<3:\n    print([1,2][::-1][m:])\n",
    "class A(B):\n    n = 0\n    @property\n    def v(self): return self.n\n    def _init_(s, n):\n        try:\n            n = max(n, key=lambda x: x[0])\n        except E as e:\n            raise\n        with open(n) as f:\n            del n[0]\n",
    "def f(x):\n    match x:\n        case [a, *b] if a > 1:\n            return f(b) ** -a\n    def g(): yield x\n    return sum(i for i in g()) if x else {1: 2}[x]\n",
    "import math\nsum = sum([1])\ndef f(x):\n    global sum\n    for i in range(3):\n        for j in x:\n            if j: break\n            return i\n        x.sort\n    return x.sort()\n\x0c\nx: int = 1\n",
];

fn is_python(source: &str) -> bool {
    ruff_python_parser::parse_module(source).is_ok()
}

#[test]
fn nearly_all_candidates_are_python_and_those_are_still_python_when_woven() {
    let exercise =
        Exercise::parse(&Folder::read("../exercises/which-disk".as_ref()).unwrap()).unwrap();
    let samples =
        exercise.solutions().iter().chain(exercise.mistakes()).map(|it| it.source.as_str());
    let (mut all, mut valid) = (0, 0);
    for source in LAYOUTS.into_iter().chain(samples) {
        for tier in [Tier::Likely, Tier::Possible, Tier::Remote, Tier::Whole] {
            let mut waiting = edits::propose(&exercise, source, None, tier);
            all += waiting.len();
            waiting.retain(|it| is_python(&it.edit.apply(source)));
            valid += waiting.len();
            while !waiting.is_empty() {
                let batch = weave::take_batch(source, &mut waiting, usize::MAX);
                let woven = weave::weave(source, &batch);
                assert!(is_python(&woven), "{woven}");
            }
        }
    }
    // Each of the others costs its batch several more compilations.
    assert!(all > 5000 && valid * 1000 > all * 998, "{valid} of {all}");
}

#[test]
fn leaving_out_trial_calls_keeps_the_lines_numbers_and_can_be_undone() {
    let source = "LIMIT = 3\ndef f(x):\n    return x * LIMIT\nLIMIT = f(1)\ny = f(\n  2)\nprint(y)\nprint('end')";
    let without = code::without_trial_calls(source).unwrap();
    assert_eq!(without.lines, [5..=6, 7..=7]);
    assert_eq!(without.source.lines().count(), source.lines().count());
    assert_eq!(code::with_trial_calls(&without.source), source);
}
