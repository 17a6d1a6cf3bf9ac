//! Writes the blocks that stack: set, change, say, if and the loops.

use super::BlocksError;
use super::expression::{Expr, Kind, Precedence};
use super::preamble::Dependency;
use super::program::Program;
use super::refusal::{Refusal, excerpt};
use super::values::is_value;
use super::workspace::Block;

/// Python refuses to compile loops that are nested much deeper.
pub(crate) const MAX_LOOPS: usize = 20;

type Writer = fn(&mut Program, &Block) -> Result<(), BlocksError>;

fn writer(block_type: &str) -> Option<Writer> {
    Some(match block_type {
        "variables_set" => Program::set,
        "math_change" => Program::change,
        "text_append" => Program::append,
        "text_print" => Program::print,
        "controls_if" | "controls_ifelse" => Program::branches,
        "controls_repeat" | "controls_repeat_ext" => Program::repeat,
        "controls_whileUntil" => Program::repeat_while,
        "controls_for" => |program, block| program.conditionally(|it| it.count_with(block)),
        "controls_flow_statements" => Program::leave_loop,
        _ => return None,
    })
}

/// Why a block of this type cannot be written where it is.
pub(super) fn out_of_place(block_type: &str) -> Refusal {
    if is_value(block_type) || writer(block_type).is_some() {
        Refusal::Misplaced
    } else {
        Refusal::UnknownBlock(excerpt(block_type))
    }
}

impl Program {
    /// Writes a top-level stack. A loose value block is ignored.
    pub fn top_stack(&mut self, stack: &[Block]) -> Result<(), BlocksError> {
        match stack {
            [loose] if is_value(&loose.kind) => Ok(()),
            _ => stack.iter().try_for_each(|block| self.statement(block)),
        }
    }

    pub fn statement(&mut self, block: &Block) -> Result<(), BlocksError> {
        let write = writer(&block.kind).ok_or_else(|| block.refuse(out_of_place(&block.kind)))?;
        write(self, block)
    }

    fn set(&mut self, block: &Block) -> Result<(), BlocksError> {
        let value = self.value(block, "VALUE")?;
        let name = self.assign(block, value.kind)?;
        self.line(block, &format!("{name} = {}", value.text));
        Ok(())
    }

    fn change(&mut self, block: &Block) -> Result<(), BlocksError> {
        let old = self.read(block)?;
        let (old, change) = (self.as_number(old), self.number(block, "DELTA")?);
        self.add_to(block, &old, &change)
    }

    fn append(&mut self, block: &Block) -> Result<(), BlocksError> {
        let (old, more) = (self.read(block)?, self.value(block, "TEXT")?);
        let (old, more) = (self.as_text(old), self.as_text(more));
        self.add_to(block, &old, &more)
    }

    fn add_to(&mut self, block: &Block, old: &Expr, more: &Expr) -> Result<(), BlocksError> {
        let sum = old.operate("+", more, Precedence::Sum, old.kind.or(more.kind));
        let name = self.assign(block, sum.kind)?;
        let (operator, value) = if old.text == name { ("+=", more) } else { ("=", &sum) };
        self.line(block, &format!("{name} {operator} {}", value.text));
        Ok(())
    }

    fn print(&mut self, block: &Block) -> Result<(), BlocksError> {
        let value = self.value(block, "TEXT")?;
        let shown = if value.kind == Kind::Whole { value } else { self.as_text(value) };
        self.line(block, &format!("print({})", shown.text));
        Ok(())
    }

    fn branches(&mut self, block: &Block) -> Result<(), BlocksError> {
        let state = block.extra_state()?;
        for branch in 0..=state.else_if_count {
            let keyword = if branch == 0 { "if" } else { "elif" };
            let test = self.value(block, &format!("IF{branch}"))?;
            self.nested(block, &format!("{keyword} {}", test.text), &format!("DO{branch}"))?;
        }
        if state.has_else || !block.body("ELSE").is_empty() {
            self.nested(block, "else", "ELSE")?;
        }
        Ok(())
    }

    fn repeat(&mut self, block: &Block) -> Result<(), BlocksError> {
        let times = match block.kind.as_str() {
            "controls_repeat" => self.number_field(block, "TIMES")?,
            _ => self.number(block, "TIMES")?,
        };
        self.loop_body(block, &format!("for _ in range({})", times.whole().text))
    }

    fn repeat_while(&mut self, block: &Block) -> Result<(), BlocksError> {
        let test = self.value(block, "BOOL")?;
        let is_until = block.pick("MODE", &[("WHILE", false), ("UNTIL", true)])?;
        let test = if is_until { test.negated() } else { test };
        self.loop_body(block, &format!("while {}", test.text))
    }

    /// Blockly's count includes the last number, and goes down if the last is smaller than the first.
    fn count_with(&mut self, block: &Block) -> Result<(), BlocksError> {
        let (first, last) = (self.number(block, "FROM")?, self.number(block, "TO")?);
        let step = self.number(block, "BY")?;
        let numbers = match (first.literal(), last.literal(), step.literal().map(i64::abs)) {
            (Some(first), Some(last), Some(1)) if first <= last => {
                format!("range({first}, {})", last + 1)
            }
            (Some(first), Some(last), Some(step @ 1..)) => {
                let way = if first <= last { 1 } else { -1 };
                format!("range({first}, {}, {})", last + way, step * way)
            }
            _ => {
                self.require(Dependency::CountFrom);
                Expr::call("count_from", &[&first, &last, &step], Kind::Mixed).text
            }
        };
        let name = self.assign(block, first.kind.or(step.kind))?;
        self.loop_body(block, &format!("for {name} in {numbers}"))
    }

    fn loop_body(&mut self, block: &Block, heading: &str) -> Result<(), BlocksError> {
        if self.loops == MAX_LOOPS {
            return Err(block.refuse(Refusal::TooManyLoops));
        }
        self.loops += 1;
        self.nested(block, heading, "DO")?;
        self.loops -= 1;
        Ok(())
    }

    fn leave_loop(&mut self, block: &Block) -> Result<(), BlocksError> {
        match block.choice("FLOW", "BREAK")?.as_str() {
            _ if self.loops == 0 => return Err(block.refuse(Refusal::OutsideLoop)),
            flow @ ("BREAK" | "CONTINUE") => self.line(block, &flow.to_lowercase()),
            _ => return Err(block.refuse(Refusal::BadField)),
        }
        Ok(())
    }
}
