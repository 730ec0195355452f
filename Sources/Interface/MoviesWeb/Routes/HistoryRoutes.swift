import MovieSwiftCore
import MoviesCollection
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  static let history: [Route] = [
    .get("/history") { visit in try visit.historyPage() },
    .post("/undo") { visit in try await visit.moveInHistory(backwards: true) },
    .post("/redo") { visit in try await visit.moveInHistory(backwards: false) },
  ]
}

/// A page says what was just done by naming a step of the history, so no link can put words of its own on it.
extension Visit {
  private static let shownSteps: Int = 30

  /// The address, with the step that the change made.
  func address(_ address: Address, after change: Change?) throws -> Address {
    guard let change, change.isChanged else { return address }
    let step = try library.history.entries().first { !$0.isUndone && change.summary.hasPrefix($0.summary) }
    return address.with("done", step.map { String($0.id) })
  }

  func goingBack(after change: Change) throws -> WebResponse {
    try .redirect(to: address(Address(returningTo: self["back"]), after: change))
  }

  /// What the change that led here did, with a button to take it back.
  func outcome() throws -> HTML? {
    guard let id = request.query["done"]?.digits else { return nil }
    let steps = try library.history.entries()
    guard let step = steps.first(where: { $0.id == id }) else { return nil }
    return templates["outcome"]([
      "text": (step.isUndone ? "Undid: " : "") + step.summary + ".", "button": button(for: step, among: steps),
    ])
  }

  fileprivate func historyPage() throws -> WebResponse {
    let steps = try library.history.entries()
    let now = services.clock.now()
    let shown = steps.prefix(steps.count(where: \.isUndone) + Self.shownSteps).map { step in
      templates["entry"]([
        "facts": step.summary, "edit": button(for: step, among: steps),
        "review": hint(step.time.age(at: now) + (step.isUndone ? ", undone" : "")),
      ])
    }
    return try page(
      "History", under: .home, heading("History"),
      steps.isEmpty ? hint("Nothing has been changed yet.") : templates["entries"](["entries": shown]))
  }

  fileprivate func moveInHistory(backwards: Bool) async throws -> WebResponse {
    let step = try required("step").digits ?? 0
    _ = try await services.history.move(past: step, backwards: backwards)
    return .redirect(to: Address(returningTo: self["back"]).with("done", String(step)))
  }

  /// Only the newest step can be undone, and only the oldest of the undone ones redone.
  private func button(for step: HistoryEntry, among steps: [HistoryEntry]) -> HTML? {
    let next = step.isUndone ? steps.last(where: \.isUndone) : steps.first { !$0.isUndone }
    guard next?.id == step.id else { return nil }
    // Undoing may take away the very list or film that the page is about.
    let isAboutOwnItem =
      request.path == "/list" && self["name"].flatMap(BuiltInList.init(named:)) == nil
      || self["id"]?.hasPrefix("local:") == true
    return templates["step-button"]([
      "action": step.isUndone ? "redo" : "undo", "name": step.isUndone ? "Redo" : "Undo", "step": step.id,
      "back": isAboutOwnItem ? Address("history") : Address(of: request),
    ])
  }
}
