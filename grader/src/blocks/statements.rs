//! Writes the blocks that stack: set, change, say, if and the loops.

use super::BlocksError;
use super::code::{Binding, Code, Kind};
use super::preamble::Need;
use super::program::Program;
use super::refusal::{Refusal, excerpt};
use super::values::is_value;
use super::workspace::Block;

/// Python refuses to compile loops that are nested much deeper.
pub(super) const MAX_LOOPS: usize = 20;

impl Program<'_> {
    /// Writes a stack that lies on the workspace. A value block left lying about does nothing.
    pub fn top_stack(&mut self, stack: &[Block]) -> Result<(), BlocksError> {
        match stack {
            [loose] if is_value(&loose.kind) => Ok(()),
            _ => stack.iter().try_for_each(|block| self.statement(block)),
        }
    }

    pub fn statement(&mut self, block: &Block) -> Result<(), BlocksError> {
        let line = match block.kind.as_str() {
            "controls_if" | "controls_ifelse" => return self.branches(block),
            "controls_repeat" | "controls_repeat_ext" => return self.repeat(block),
            "controls_whileUntil" => return self.repeat_while(block),
            "controls_for" => return self.perhaps(|program| program.count_with(block)),
            "controls_flow_statements" => self.leave_loop(block)?,
            "variables_set" => {
                let value = self.value(block, "VALUE")?;
                format!("{} = {}", self.assign(block, value.kind)?, value.text)
            }
            "math_change" => {
                let old = self.read(block)?;
                let (old, change) = (self.as_number(old), self.number(block, "DELTA")?);
                self.add_to(block, &old, &change)?
            }
            "text_append" => {
                let (old, more) = (self.read(block)?, self.value(block, "TEXT")?);
                let (old, more) = (self.as_text(old), self.as_text(more));
                self.add_to(block, &old, &more)?
            }
            "text_print" => {
                let value = self.value(block, "TEXT")?;
                let shown = if value.kind == Kind::Whole { value } else { self.as_text(value) };
                format!("print({})", shown.text)
            }
            other if is_value(other) => return Err(block.refuse(Refusal::Misplaced)),
            other => return Err(block.refuse(Refusal::UnknownBlock(excerpt(other)))),
        };
        self.line(block, &line);
        Ok(())
    }

    fn add_to(&mut self, block: &Block, old: &Code, more: &Code) -> Result<String, BlocksError> {
        let sum = old.operate("+", more, Binding::Sum, old.kind.or(more.kind));
        let name = self.assign(block, sum.kind)?;
        Ok(if old.text == name {
            format!("{name} += {}", more.text)
        } else {
            format!("{name} = {}", sum.text)
        })
    }

    fn branches(&mut self, block: &Block) -> Result<(), BlocksError> {
        let shape = block.shape()?;
        for branch in 0..=shape.else_if_count {
            let keyword = if branch == 0 { "if" } else { "elif" };
            let test = self.value(block, &format!("IF{branch}"))?;
            self.suite(block, &format!("{keyword} {}", test.text), &format!("DO{branch}"))?;
        }
        if shape.has_else || !block.body("ELSE").is_empty() {
            self.suite(block, "else", "ELSE")?;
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
        let test = match block.choice("MODE", "WHILE")?.as_str() {
            "WHILE" => test,
            "UNTIL" => test.negated(),
            _ => return Err(block.refuse(Refusal::BadField)),
        };
        self.loop_body(block, &format!("while {}", test.text))
    }

    /// Blockly counts to the last number inclusive, and downwards when that is the smaller one.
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
                self.need(Need::CountFrom);
                Code::call("count_from", &[&first, &last, &step], Kind::Mixed).text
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
        self.suite(block, heading, "DO")?;
        self.loops -= 1;
        Ok(())
    }

    fn leave_loop(&self, block: &Block) -> Result<String, BlocksError> {
        match block.choice("FLOW", "BREAK")?.as_str() {
            _ if self.loops == 0 => Err(block.refuse(Refusal::OutsideLoop)),
            flow @ ("BREAK" | "CONTINUE") => Ok(flow.to_lowercase()),
            _ => Err(block.refuse(Refusal::BadField)),
        }
    }
}
