import MovieSwiftCore
import Platform
import TerminalKit

extension BrowserState {
  /// Every form whose text the library does not have yet: closed, waiting to be saved, or open.
  var unsavedForms: [DiaryForm] {
    var open = overlay?.form
    if case .question(let question) = overlay, case .discard(let form) = question.deed { open = form }
    return (drafts + jobs.compactMap(\.origin?.form) + [open].compactMap { $0 }).filter(\.hasNewWriting)
  }

  /// The tags or the people that can be completed in a field of the form.
  func knownNames(for field: DiaryForm.Field) -> [String] {
    (field == .company ? formFacts.value?.company : formFacts.value?.tags) ?? []
  }

  /// Whether the open form's "Rewatch" box is ticked.
  var isRewatch: Bool {
    if case .said(let answer) = overlay?.form?.rewatch { return answer }
    return formFacts.answered == formRequest && formFacts.value?.wasSeenBefore == true
  }

  /// Opens the form, or its unsaved draft if there is one.
  mutating func openForm(_ form: DiaryForm) {
    guard let index = drafts.lastIndex(where: { draft in draft.subject.isSame(as: form.subject) }) else {
      overlay = .form(form)
      return
    }
    var draft = drafts.remove(at: index)
    draft.focus = .note
    overlay = .form(draft)
    status = Status(text: "This is your unsaved draft. Ctrl-X discards it.")
  }

  mutating func keepDrafts(of forms: [DiaryForm]) { drafts += forms.filter(\.isChanged) }

  mutating func press(_ key: Key, in form: DiaryForm) {
    // Enter adds a line once the note has text. If it saved, the user's next paragraph would be run as commands.
    let isWriting = form.focus == .note && !form.note.text.isEmpty
    switch key {
    case .control("s"): save(form)
    case .enter where !isWriting: save(form)
    case .escape:
      overlay = nil
      keepDrafts(of: [form])
      if form.isChanged { status = Status(text: "Not saved. Your draft will be there when you open that form again.") }
    case .control("x") where form.isChanged:
      overlay = .question(Question(title: form.title, text: "Discard what you typed?", deed: .discard(form)))
    case .control("o"): exit = .editor
    default: overlay = .form(edited(form, by: key))
    }
  }

  mutating func receive(fromEditor result: Result<String, Problem>) {
    exit = nil
    guard var form = overlay?.form else { return }
    switch result {
    case .success(let text): form.note.replace(with: text)
    case .failure(let problem): status = Status(text: problem.description, isError: true)
    }
    overlay = .form(form)
  }

  private mutating func save(_ form: DiaryForm) {
    overlay = nil
    enqueue(.save(form), from: .form(form))
  }

  private mutating func edited(_ form: DiaryForm, by key: Key) -> DiaryForm {
    var form = form
    switch (form.focus, key) {
    case (.note, .up), (.note, .pageUp), (.note, .pageDown), (.note, .wheel):
      _ = form.note.moveCursor(rows: key.step ?? 0, width: Geometry.noteWidth(in: size))
    case (.note, .down):
      if !form.note.moveCursor(rows: 1, width: Geometry.noteWidth(in: size)) { form.moveFocus(by: 1) }
    case (.tags, .tab), (.company, .tab):
      if let name = form.namesInFocus?.completion(from: knownNames(for: form.focus)) {
        form.namesInFocus?.complete(with: name)
      } else {
        form.moveFocus(by: 1)
      }
    case (_, .tab), (_, .down): form.moveFocus(by: 1)
    case (_, .backTab), (_, .up): form.moveFocus(by: -1)
    case (.note, _):
      form.note.press(key == .enter ? .character("\n") : key)
      report(refusalIn: form.note)
    case (.stars, _): form.stars.press(forStars: key)
    // The first character typed replaces the date, since nobody wants to append to "today".
    case (.date, .character(let first)) where form.isDateAsOpened && form.date.isAtEnd:
      form.date.replace(with: String(first))
    case (.date, _): form.date.press(key)
    case (.tags, _), (.company, _): form.namesInFocus?.field.press(key)
    case (.like, .character(" ")): form.isLiked.toggle()
    case (.rewatch, .character(" ")): form.rewatch = .said(!isRewatch)
    case (.spoiler, .character(" ")): form.isSpoiler.toggle()
    case (.privacy, .character(" ")): form.isPrivate.toggle()
    case (.like, .right), (.spoiler, .right): form.moveFocus(by: 1)
    case (.rewatch, .left), (.privacy, .left): form.moveFocus(by: -1)
    case (.like, _), (.rewatch, _), (.spoiler, _), (.privacy, _): break
    }
    return form
  }
}
