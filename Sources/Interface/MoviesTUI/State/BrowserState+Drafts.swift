import Platform

extension BrowserState {
  /// Every form whose text the library does not have yet: closed, waiting to be saved, or open.
  var unsavedForms: [Prompt] {
    (drafts + jobs.compactMap(\.prompt) + [prompt].compactMap { $0 }).filter(\.hasNewWriting)
  }

  /// Opens a prompt, as it was left if there is a draft of it.
  mutating func ask(_ purpose: Prompt.Purpose, text: String = "") {
    guard let index = drafts.lastIndex(where: { draft in draft.purpose.isSame(as: purpose) }) else {
      overlay = .prompt(Prompt(purpose, text: text))
      return
    }
    overlay = .prompt(drafts.remove(at: index))
    status = Status(text: "This is your unsaved draft.")
  }

  mutating func keepDrafts(of prompts: [Prompt]) { drafts += prompts.filter(\.hasNewWriting) }
}
