//! A live fight for a test to play. Every step is stored and read back, as a server's are.

use affray_table::live::fight::{FightTold, LiveFight, Record};
use affray_table::live::{Change, Game, Role};
use serde_json::{Value, from_value, json};

#[derive(Clone)]
pub struct Table {
    pub game: LiveFight,
    records: Vec<Record>,
}

impl Table {
    /// A brawl, unless the setup gives a field.
    pub fn new(mut setup: Value, seed: u64) -> Self {
        if let Some(encounter) = setup.get_mut("encounter").and_then(Value::as_object_mut) {
            encounter.entry("field").or_insert("brawl".into());
        }
        let Change { next, record } = LiveFight::create(from_value(setup).unwrap(), seed).unwrap();
        Self { game: next, records: vec![record] }
    }

    pub fn of(combatants: Value, by_hand: &[&str]) -> Self {
        Self::new(json!({ "encounter": { "combatant": combatants }, "by_hand": by_hand }), 1)
    }

    pub fn act(&mut self, action: Value) -> &mut Self {
        let Change { next, record } = self.game.act(Role::Gm, &from_value(action).unwrap()).unwrap();
        self.game = from_value(json!(next)).unwrap();
        assert_eq!(self.game.view(Role::Gm), next.view(Role::Gm), "storing it lost something");
        self.records.push(from_value(json!(record)).unwrap());
        self
    }

    /// Starts a round, and answers its prompts with these.
    pub fn round(&mut self, rolls: &[i32]) -> &mut Self {
        self.act(json!({ "type": "round" }));
        rolls.iter().fold(self, |table, roll| table.act(json!({ "type": "roll", "total": roll })))
    }

    pub fn round_unless_over(&mut self) -> &mut Self {
        if self.game.is_over() { self } else { self.round(&[]) }
    }

    /// Changes some keys of a combatant, as the form does.
    pub fn edit(&mut self, who: &str, changes: Value) -> &mut Self {
        let mut entry = self.game.editable(who).unwrap().written();
        entry.extend(changes.as_object().unwrap().clone());
        self.act(json!({ "type": "edit", "who": who, "combatant": entry }))
    }

    pub fn refusal(&self, action: Value) -> String {
        self.game.act(Role::Gm, &from_value(action).unwrap()).unwrap_err().to_string()
    }

    pub fn view(&self) -> Value {
        self.view_for(Role::Gm)
    }

    pub fn view_for(&self, role: Role) -> Value {
        json!(self.game.view(role))
    }

    /// Every combatant in this role's view.
    pub fn all(&self, role: Role) -> Vec<Value> {
        let view = self.view_for(role);
        view["sides"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|side| side["combatants"].as_array().unwrap().clone())
            .collect()
    }

    pub fn one(&self, name: &str) -> Value {
        self.all(Role::Gm).into_iter().find(|combatant| combatant["name"] == name).unwrap()
    }

    pub fn odds(&self) -> Value {
        json!(self.game.odds())
    }

    /// The size of the last step's record, as it is stored.
    pub fn record_bytes(&self) -> usize {
        json!(self.records.last()).to_string().len()
    }

    /// What undo would take back.
    pub fn summary(&self) -> String {
        self.game.summary(self.records.last().unwrap()).unwrap()
    }

    pub fn log(&self, role: Role) -> String {
        let told = self.records.iter().filter_map(|record| self.game.tell(record, role));
        let lines = told.flat_map(|told| told.lines.into_iter().chain(told.digest.into_iter().flat_map(|it| it.lines)));
        lines.map(|line| line.text() + "\n").collect()
    }

    pub fn last_told(&self, role: Role) -> FightTold {
        self.records.iter().rev().find_map(|record| self.game.tell(record, role)).unwrap()
    }

    /// The lines that lead the last round, if it has just ended.
    pub fn digest(&self, role: Role) -> Vec<String> {
        self.last_told(role)
            .digest
            .iter()
            .flat_map(|it| &it.lines)
            .map(|line| line.text().replace('\u{a0}', " "))
            .collect()
    }

    /// Everything that the players' link can get.
    pub fn leaked(&self) -> String {
        format!("{}\n{}\n{}", self.game.title(), self.view_for(Role::Watcher), self.log(Role::Watcher))
    }
}
