import MovieSwiftCore
import Platform
import TerminalKit

/// A dialog that asks for several lines, each under a label.
struct ShortForm: Equatable, Sendable {
  enum Purpose: Equatable, Sendable {
    case ownFilm(Film)
    case newGoal
    case goal(named: String)
  }

  /// What a line of the form is for.
  enum Subject: Equatable, Sendable {
    case name, year
    case fact(FilmFacts.Name)
    case count, query, firstDay, lastDay
  }

  struct Field: Equatable, Sendable {
    let subject: Subject
    let label: String
    /// What to type, which is shown while the field has the focus.
    let advice: String
    let original: String
    var input: TextField

    init(_ subject: Subject, _ label: String, text: String = "", advice: String) {
      self.subject = subject
      self.label = label
      self.advice = advice
      original = text
      input = TextField(text)
    }

    var answer: String { input.text.trimmed }
    var isChanged: Bool { answer != original.trimmed }
  }

  let purpose: Purpose
  let title: String
  var fields: [Field]
  /// The index of the field that takes the keys.
  var focus: Int = 0
}

extension BrowserState {
  mutating func press(_ key: Key, in form: ShortForm) {
    var form = form
    switch key {
    case .escape: overlay = nil
    case .enter, .control("s"):
      overlay = nil
      enqueue(.submit(form), from: .shortForm(form))
    case .tab, .down, .backTab, .up:
      form.focus = (form.focus + (key.step ?? 0) + form.fields.count) % form.fields.count
      overlay = .shortForm(form)
    default:
      form.fields[form.focus].input.press(key)
      overlay = .shortForm(form)
      report(refusalIn: form.fields[form.focus].input)
    }
  }
}
