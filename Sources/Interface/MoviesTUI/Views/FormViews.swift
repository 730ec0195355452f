import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

private let labelWidth: Int = 7
private let boxWidth: Int = 11
private let weekdays: [String] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

/// Draws the note above the other fields. A short window shows only the part that has the focus.
func formLines(_ form: DiaryForm, _ state: BrowserState, in size: TerminalSize) -> [Line] {
  let message = Array(statusLines(state, width: size.columns).prefix(size.rows > 12 ? 3 : 1))
  let fields = form.fields.count > 1 ? fieldLines(form, state, width: size.columns) : []
  let room = size.rows - message.count
  let noteRows = min(room - fields.count - 1, max(8, size.rows / 2))
  guard noteRows >= 1 else {
    guard let focusedRow = form.focus.row else {
      return noteLines(form, in: TerminalSize(columns: size.columns, rows: room)) + message
    }
    return fields.prefix(max(room, focusedRow + 1)).suffix(room) + message
  }
  let below = fields + message
  let note = noteLines(form, in: TerminalSize(columns: size.columns, rows: noteRows + (below.isEmpty ? 1 : 0)))
  return note + (below.isEmpty ? [] : [rule(width: size.columns)]) + below
}

private func noteLines(_ form: DiaryForm, in size: TerminalSize) -> [Line] {
  var lines = form.note.lines(in: size, showsCursor: form.focus == .note)
  if form.note.text.isEmpty { lines[0] += Line(form.textName, .dim) }
  return lines
}

private func fieldLines(_ form: DiaryForm, _ state: BrowserState, width: Int) -> [Line] {
  let room = width - labelWidth
  func row(_ field: DiaryForm.Field, _ name: String, _ text: TextField, reading: Line = Line()) -> Line {
    let hasFocus = form.focus == field
    let answer = hasFocus ? text.line(width: room) : Line(String(text.text.prefix(room)) + " ")
    let label = Line(name, hasFocus ? .heading : .dim).fitted(to: labelWidth)
    return label + (reading.isEmpty ? answer : answer.fitted(to: max(14, answer.width + 1)) + reading)
  }
  func box(_ field: DiaryForm.Field, _ name: String, isTicked: Bool) -> Line {
    let line = Line("[\(isTicked ? "x" : " ")] \(name)")
    return (form.focus == field ? line.asCursor(isFocused: true) : line).fitted(to: boxWidth)
  }
  let isOffered = form.rewatch == .ifSeenBefore && state.isRewatch
  let filmBoxes = [
    box(.like, "Like", isTicked: form.isLiked), box(.rewatch, "Rewatch", isTicked: state.isRewatch),
    Line(isOffered ? "You have seen it before." : "", .dim),
  ]
  let reviewBoxes = [
    box(.spoiler, "Spoiler", isTicked: form.isSpoiler), box(.privacy, "Private", isTicked: form.isPrivate),
    Line(form.focus.advice, .dim),
  ]
  let rating = try? Rating.typed(form.stars.text)
  return [
    row(.stars, "Stars", form.stars, reading: rating?.line ?? Line()),
    row(.date, "Date", form.date, reading: reading(ofDateIn: form, today: state.today)),
    row(.tags, "Tags", form.tags.field, reading: form.focus == .tags ? suggestions(for: form, state) : Line()),
    row(.company, "With", form.company.field, reading: form.focus == .company ? suggestions(for: form, state) : Line()),
    .spaces(labelWidth) + filmBoxes.joined(by: "  "), .spaces(labelWidth) + reviewBoxes.joined(by: "  "),
  ]
}

extension DiaryForm.Field {
  /// The field's index among the lines under the text, or nil for the text itself.
  fileprivate var row: Int? {
    switch self {
    case .note: nil
    case .stars: 0
    case .date: 1
    case .tags: 2
    case .company: 3
    case .like, .rewatch: 4
    case .spoiler, .privacy: 5
    }
  }

  fileprivate var advice: String {
    switch self {
    case .spoiler: "Folded until it is asked for."
    case .privacy: "Kept from sites and services."
    default: ""
    }
  }
}

/// Spells out the date that the typed text was read as, or suggests what to type.
private func reading(ofDateIn form: DiaryForm, today: CalendarDate) -> Line {
  guard let date = try? form.day(today: today), let month = date.month, let day = date.day else {
    return Line(form.focus == .date ? "such as Dec 20, last friday or unknown" : "", .dim)
  }
  let weekday = weekdays[CalendarDate.weekday(ofDay: date.dayNumber)]
  return Line("\(weekday) \(day) \(CalendarDate.monthNames[month - 1]) \(date.year)", .dim)
}

/// Lists the suggested tags or people, and highlights the one that Tab would complete.
private func suggestions(for form: DiaryForm, _ state: BrowserState) -> Line {
  let known = state.knownNames(for: form.focus)
  guard let field = form.namesInFocus, !known.isEmpty else { return Line("with commas between them", .dim) }
  let next = field.completion(from: known)
  let areTags = form.focus == .tags
  let names = field.suggestions(from: known).prefix(12).map { name in
    Line(areTags ? "#" + name : name, name == next ? .heading : .dim)
  }
  return names.joined(by: Line(areTags ? " " : ", ", .dim))
}
