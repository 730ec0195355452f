import MovieSwiftCore
import MoviesCatalog
import Platform

/// Sets and removes goals, and says how far each has come.
package struct GoalService: Sendable {
  private let library: Library
  private let store: LibraryStore
  private let finder: Finder
  private let clock: WallClock
  private let notify: @Sendable (Notice) -> Void

  package init(
    library: Library, store: LibraryStore, finder: Finder, clock: WallClock,
    notify: @escaping @Sendable (Notice) -> Void
  ) {
    self.library = library
    self.store = store
    self.finder = finder
    self.clock = clock
    self.notify = notify
  }

  /// Every goal in order of name, with those whose days are over last. One whose query has stopped working has a fault.
  package func all() throws -> [GoalProgress] {
    let today = clock.today
    return try library.goals().sorted(on: { $0.to < today ? 1 : 0 }).map(progress(of:))
  }

  package func progress(ofGoalNamed name: String) throws -> GoalProgress { try progress(of: goal(named: name)) }

  /// Sets a new goal, or changes the one of that name. A query that does not work is refused.
  package func add(_ draft: GoalDraft) async throws -> Change {
    let old = try library.findGoal(named: draft.name)
    let goal = try draft.goal(changing: old, today: clock.today)
    _ = try finder.tally(for: goal).get()
    if try Query(goal.query ?? "").mentions(list: BuiltInList.wishlist.rawValue) {
      notify(.warning("A film leaves your wishlist when you watch it, so a list of your own suits a goal better."))
    }
    let summary =
      old.map { "Changed the goal “\(goal.name)” to \(goal.words). It was \($0.words)" }
      ?? "Set the goal “\(goal.name)”: \(goal.words)"
    return try await store.commit(
      [.setGoal(goal)], summary, unchanged: "The goal “\(goal.name)” is already \(goal.words)")
  }

  package func remove(named name: String) async throws -> Change {
    let goal = try goal(named: name)
    return try await store.commit([.removeGoal(named: goal.name)], "Removed the goal “\(goal.name)”")
  }

  /// Returns the goals for which one of these viewings made a film count that did not without it.
  package func advanced(by viewings: some Sequence<Viewing.ID>) throws -> [GoalProgress] {
    let new = Set(viewings)
    return try library.goals().compactMap { goal in
      guard case .success(let tally) = try finder.tally(for: goal) else { return nil }
      let countedBefore = Set(tally.viewings.filter { !new.contains($0.viewing.id) }.map(\.film.id))
      let progress = GoalProgress(goal, tally: .success(tally), today: clock.today)
      return progress.done > countedBefore.count ? progress : nil
    }
  }

  private func progress(of goal: Goal) throws -> GoalProgress {
    GoalProgress(goal, tally: try finder.tally(for: goal), today: clock.today)
  }

  private func goal(named name: String) throws -> Goal {
    if let goal = try library.findGoal(named: name) { return goal }
    let guess = try Spelling.nearest(to: name, among: library.goals().map(\.name))
    throw Problem(
      .notFound, "You have no goal named “\(name)”.",
      guess.map { "Did you mean “\($0)”?" } ?? "Run `movies goal` to see your goals.")
  }
}
