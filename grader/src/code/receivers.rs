//! Works out whether `x.insert(…)` calls a method of one of the student's classes or of something else, such as a list.
//! It follows every value that the program stores in `x`.

use std::collections::{BTreeSet, HashMap};

use ruff_python_ast::{Expr, ExprAttribute, Stmt};

use super::names::generators;
use super::scopes::{Binding, Scope, Scopes};
use super::{Expression, Statement, method, name};

/// How many values are followed for one guess.
const MOST_STEPS: usize = 200;
/// Methods of lists, strings, sets and dictionaries whose names students also use in their own classes. The index is
/// the fewest arguments that the built-in method takes.
const BUILT_IN_METHODS: [&str; 3] = [
    "pop sort reverse clear copy keys values items update split strip upper lower title format encode",
    "append extend remove add discard get count index find join",
    "insert replace",
];

/// A place that holds a value. All attributes of one name share a place, as do all functions of one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place<'a> {
    Variable(Scope, &'a str),
    Attribute(&'a str),
    Result(&'a str),
}

/// An expression, or the items nested `depth` levels inside it. A list's items have depth 1.
#[derive(Clone, Copy)]
struct Part<'a> {
    node: &'a Expr,
    statement: Statement<'a>,
    depth: usize,
}

/// What a value can be.
#[derive(Default)]
struct Guess {
    classes: BTreeSet<usize>,
    is_foreign: bool,
    /// Suggests a link to another object, which is `None` at the end of a chain. A list is seldom `None`.
    may_be_none: bool,
    steps: usize,
}

pub(super) enum Owner {
    /// One of the student's classes, with the `def` of each method that may be meant.
    Own(Vec<usize>),
    /// A list, a module or the like.
    Foreign,
    /// The code does not show the owner. Holds the `def` that is meant if the owner is the student's class.
    Unknown(Option<usize>),
}

pub(super) struct Receivers<'a> {
    pub(super) scopes: Scopes<'a>,
    /// The values that are stored in each place, each with the depth at which it is stored.
    sources: HashMap<Place<'a>, Vec<(usize, Part<'a>)>>,
    /// For each member name, the classes that define it.
    members: HashMap<&'a str, BTreeSet<usize>>,
    given: &'a str,
}

impl<'a> Receivers<'a> {
    pub(super) fn new(scopes: Scopes<'a>, given: &'a str) -> Self {
        let (tree, mut members) = (scopes.tree, HashMap::<_, BTreeSet<_>>::new());
        for (class, name) in scopes.members() {
            members.entry(name).or_default().insert(class);
        }
        let mut receivers = Self { scopes, sources: HashMap::new(), members, given };
        tree.statements.iter().for_each(|&it| receivers.note_statement(it));
        tree.expressions.iter().for_each(|&it| receivers.note_expression(it));
        receivers
    }

    fn note_statement(&mut self, statement: Statement<'a>) {
        let part = |node, depth| Part { node, statement, depth };
        match statement.node {
            Stmt::Assign(it) => {
                it.targets.iter().for_each(|target| self.put(part(target, 0), part(&it.value, 0)));
            }
            Stmt::AnnAssign(it) if let Some(value) = &it.value => {
                self.put(part(&it.target, 0), part(value, 0));
            }
            Stmt::For(it) => self.put(part(&it.target, 0), part(&it.iter, 1)),
            Stmt::Return(it) => {
                let function = self.scopes.tree.function(statement.scope);
                if let Some((function, value)) = function.zip(it.value.as_deref()) {
                    self.add(Place::Result(&function.name), 0, part(value, 0));
                }
            }
            Stmt::FunctionDef(it) => {
                for parameter in it.parameters.iter() {
                    let place = Place::Variable(Some(statement.id), parameter.name());
                    parameter.default().into_iter().for_each(|it| self.add(place, 0, part(it, 0)));
                }
            }
            _ => {}
        }
    }

    fn note_expression(&mut self, Expression { node, statement, .. }: Expression<'a>) {
        let part = |node, depth| Part { node, statement, depth };
        match node {
            Expr::Call(call) if let Some((list, "append" | "add" | "insert")) = method(node) => {
                if let Some(item) = call.arguments.args.last() {
                    self.put(part(list, 1), part(item, 0));
                }
            }
            Expr::Compare(it) if it.comparators[0].is_none_literal_expr() => {
                self.put(part(&it.left, 0), part(&it.comparators[0], 0));
            }
            _ => {
                for clause in generators(node) {
                    self.put(part(&clause.target, 0), part(&clause.iter, 1));
                }
            }
        }
    }

    fn put(&mut self, target: Part<'a>, value: Part<'a>) {
        if let (Expr::Tuple(targets), Expr::Tuple(values), 0) =
            (target.node, value.node, value.depth)
        {
            for (node, item) in targets.iter().zip(values) {
                self.put(Part { node, ..target }, Part { node: item, ..value });
            }
        } else if let Some((place, depth)) = self.place(target) {
            self.add(place, depth, value);
        }
    }

    fn add(&mut self, place: Place<'a>, depth: usize, value: Part<'a>) {
        self.sources.entry(place).or_default().push((depth, value));
    }

    fn place(&self, part: Part<'a>) -> Option<(Place<'a>, usize)> {
        let place = match part.node {
            Expr::Name(it) => Place::Variable(self.scopes.find(&it.id, part.statement)?.0, &it.id),
            Expr::Attribute(it) => Place::Attribute(&it.attr),
            Expr::Subscript(it) => {
                let depth = part.depth + usize::from(!it.slice.is_slice_expr());
                return self.place(Part { node: &it.value, depth, ..part });
            }
            _ => return None,
        };
        Some((place, part.depth))
    }

    /// Adds the possible types of `part` to the guess.
    fn follow(&self, part: Part<'a>, guess: &mut Guess) {
        guess.steps += 1;
        if guess.steps > MOST_STEPS {
            return;
        }
        let mut each = |nodes: &mut dyn Iterator<Item = &'a Expr>, depth| {
            for node in nodes.take(MOST_STEPS) {
                self.follow(Part { node, depth, ..part }, guess);
            }
        };
        match (part.node, part.depth) {
            (Expr::If(it), depth) => each(&mut [&*it.body, &it.orelse].into_iter(), depth),
            (Expr::BoolOp(it), depth) => each(&mut it.values.iter(), depth),
            (Expr::List(it), depth @ 1..) => each(&mut it.iter(), depth - 1),
            (Expr::Tuple(it), depth @ 1..) => each(&mut it.iter(), depth - 1),
            (Expr::Dict(it), depth @ 1..) => each(&mut it.iter_values(), depth - 1),
            (Expr::ListComp(it), depth @ 1..) => each(&mut [&*it.elt].into_iter(), depth - 1),
            (Expr::Call(call), depth) => match method(part.node) {
                Some((owner, "values" | "copy")) => each(&mut [owner].into_iter(), depth),
                Some((owner, "get" | "pop" | "setdefault")) => {
                    each(&mut [owner].into_iter(), depth + 1)
                }
                _ => self.follow_call(Part { node: &call.func, ..part }, guess),
            },
            (Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_), depth) => {
                guess.classes.extend(self.class_named(part).filter(|_| depth == 0));
                let binding = name(part.node).map(|it| self.scopes.find(it, part.statement));
                guess.is_foreign |= matches!(binding, Some(None | Some((_, Binding::Import))));
                if let Some((place, depth)) = self.place(part) {
                    self.follow_place(place, depth, guess);
                }
            }
            (Expr::NoneLiteral(_), depth) => guess.may_be_none |= depth == 0,
            (_, depth) => guess.is_foreign |= depth == 0,
        }
    }

    fn follow_call(&self, callee: Part<'a>, guess: &mut Guess) {
        let written = self.scopes.tree.text(callee.node);
        let function = written.rsplit('.').next().unwrap_or(written);
        let own_class = self.scopes.class_around(callee.statement);
        match (self.class_named(callee), written) {
            _ if self.sources.contains_key(&Place::Result(function)) => {
                self.follow_place(Place::Result(function), callee.depth, guess);
            }
            _ if callee.depth > 0 => {}
            (Some(class), _) => _ = guess.classes.insert(class),
            (_, "type(self)" | "self.__class__") => guess.classes.extend(own_class),
            (_, "super") if let Some(base) = own_class.and_then(|it| self.scopes.base(it)) => {
                guess.classes.insert(base);
            }
            _ => guess.is_foreign = true,
        }
    }

    fn follow_place(&self, place: Place<'a>, wanted: usize, guess: &mut Guess) {
        for &(depth, value) in self.sources.get(&place).into_iter().flatten().take(MOST_STEPS) {
            if let Some(deeper) = wanted.checked_sub(depth) {
                self.follow(Part { depth: value.depth + deeper, ..value }, guess);
            }
        }
    }

    /// The class that a name refers to. A method's first parameter refers to the method's class.
    fn class_named(&self, part: Part<'a>) -> Option<usize> {
        let (tree, name) = (self.scopes.tree, name(part.node)?);
        match self.scopes.find(name, part.statement)? {
            (_, Binding::Class(class)) => Some(class),
            (Some(function), Binding::Parameter) if tree.parameters(Some(function))[0] == name => {
                let decorators = &tree.function(Some(function))?.decorator_list;
                let is_static =
                    decorators.iter().any(|it| tree.text(&it.expression) == "staticmethod");
                let class = tree.parent(tree.statements[function]).filter(|_| !is_static)?;
                class.node.is_class_def_stmt().then_some(class.id)
            }
            _ => None,
        }
    }

    /// Works out who owns an attribute. `at` is the attribute's entry in the tree.
    pub(super) fn owner(&self, attribute: &'a ExprAttribute, at: Expression<'a>) -> Owner {
        let (wanted, receiver) = (attribute.attr.as_str(), &*attribute.value);
        let is_stored = self.sources.contains_key(&Place::Attribute(wanted)) && !at.is_called();
        let Some(classes) = self.members.get(wanted) else {
            return if is_stored { Owner::Own(Vec::new()) } else { Owner::Foreign };
        };
        let guess = self.guess(receiver, at.statement);
        if !guess.classes.is_empty() {
            return Owner::Own(self.methods(&guess, wanted));
        }
        let around = self.scopes.class_around(at.statement).filter(|it| classes.contains(it));
        let likeliest =
            around.or(classes.first().copied()).and_then(|it| self.scopes.method(it, wanted));
        let call = at.parent.and_then(Expr::as_call_expr).filter(|_| at.is_called());
        let fits_a_built_in = call.is_some_and(|call| {
            let mut groups = BUILT_IN_METHODS.iter().take(call.arguments.len() + 1);
            groups.any(|group| super::has_word(group, wanted))
        });
        let is_in_itself = likeliest.is_some() && at.statement.scope == likeliest;
        let is_parameter = name(receiver)
            .and_then(|it| self.scopes.find(it, at.statement))
            .is_some_and(|it| it.1 == Binding::Parameter);
        let is_data = receiver.is_attribute_expr() || is_parameter && is_in_itself;
        let has_rivals = classes.len() > 1 || self.given.contains(&format!("def {wanted}("));
        match (guess.is_foreign, fits_a_built_in && !guess.may_be_none) {
            (true, _) => Owner::Foreign,
            (_, true) if is_data && !has_rivals => Owner::Foreign,
            (_, false) if !has_rivals => Owner::Own(Vec::from_iter(likeliest)),
            _ => Owner::Unknown(likeliest),
        }
    }

    /// The `def`s of the method `wanted` in those of the student's classes that `value` is known to be an instance of.
    pub(super) fn known_methods(
        &self,
        value: &'a Expr,
        statement: Statement<'a>,
        wanted: &'a str,
    ) -> Vec<usize> {
        self.methods(&self.guess(value, statement), wanted)
    }

    fn guess(&self, node: &'a Expr, statement: Statement<'a>) -> Guess {
        let mut guess = Guess::default();
        self.follow(Part { node, statement, depth: 0 }, &mut guess);
        guess
    }

    fn methods(&self, guess: &Guess, wanted: &'a str) -> Vec<usize> {
        guess.classes.iter().filter_map(|&class| self.scopes.method(class, wanted)).collect()
    }
}
