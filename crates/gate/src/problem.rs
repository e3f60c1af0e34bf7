//! What is wrong, and how to mend it.

use crate::text::printable;

/// A cause, and the likely mend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub help: Option<String>,
    /// The mend for someone at a form, where `help` speaks of a file's syntax.
    form_help: Option<String>,
    /// Where the cause begins in `message`, after what it is about.
    cause_at: usize,
}

impl Problem {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self { message: printable(message.as_ref()), help: None, form_help: None, cause_at: 0 }
    }

    pub fn help(self, help: impl AsRef<str>) -> Self {
        Self { help: Some(printable(help.as_ref())), ..self }
    }

    pub fn form_help(self, help: impl AsRef<str>) -> Self {
        Self { form_help: Some(printable(help.as_ref())), ..self }
    }

    /// Says what it is a problem with.
    pub fn about(self, subject: &str) -> Self {
        let prefix = format!("{}: ", printable(subject));
        Self { cause_at: prefix.len() + self.cause_at, message: prefix + &self.message, ..self }
    }

    /// As someone at a form should hear it.
    pub fn for_form(self) -> Self {
        /// The keys whose spelling would puzzle someone who has only seen a form.
        const IN_WORDS: [(&str, &str); 6] = [
            ("`hp`", "hit points"),
            ("`max_hp`", "full hit points"),
            ("`hd`", "hit dice"),
            ("`ac`", "AC"),
            ("`count`", "the number of them"),
            ("`armor`", "armour"),
        ];
        let in_words =
            |text: &str| IN_WORDS.iter().fold(text.to_owned(), |text, (key, words)| text.replace(key, words));
        let (subject, cause) = self.message.split_at_checked(self.cause_at).unwrap_or(("", &self.message));
        let help = self.form_help.or(self.help).as_deref().map(in_words);
        Self { message: format!("{subject}{}", in_words(cause)), help, form_help: None, ..self }
    }

    /// The cause and the mend as sentences, to stand beside what they are about.
    pub(crate) fn sentences(&self) -> String {
        let cause = self.message.get(self.cause_at..).unwrap_or(&self.message);
        std::iter::once(cause).chain(self.help.as_deref()).map(sentence).collect::<Vec<_>>().join(" ")
    }
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{capital}{}{}", letters.as_str(), if text.ends_with(['.', '?', '…']) { "" } else { "." })
}
