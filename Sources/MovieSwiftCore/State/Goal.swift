import Platform

/// A number of different films to watch between two days.
public struct Goal: Codable, Equatable, Sendable {
  package var name: String
  package var count: Int
  /// Only the viewings that this finds count. With no query, all do.
  package var query: String?
  /// The first and the last day are both whole dates, and both count.
  package var from: CalendarDate
  package var to: CalendarDate

  package init(name: String, count: Int, query: String?, from: CalendarDate, to: CalendarDate) {
    self.name = name
    self.count = count
    self.query = query
    self.from = from
    self.to = to
  }

  fileprivate var fault: String? {
    if name.nonBlank == nil { return "a goal has no name" }
    if count < 1 { return "a goal needs at least one film" }
    if from.day == nil || to.day == nil { return "a goal needs whole dates" }
    return to < from ? "a goal ends before it starts" : nil
  }
}

extension [String: Goal] {
  /// Rewrites the queries that name the list.
  package mutating func followList(renamedFrom old: String, to new: String) {
    for (key, goal) in self { self[key]?.query = goal.query.map { Query.renaming(list: old, to: new.trimmed, in: $0) } }
  }
}

extension DataKinds {
  static let goals: DataKind<String, Goal> = DataKind(
    keyPath: \.goals, name: "goals", table: "goal", sinceFormat: 6, sharing: .wholeRows(as: "goal"),
    exportName: "goals",
    fault: { key, goal in key == Folding.caseless(goal.name) ? goal.fault : "a goal is filed under another name" })
}

let goalsReducer: Reducer<[String: Goal], MoviesAction> = Reducer { action in
  switch action {
  case .setGoal(let goal):
    return [
      .row(Folding.caseless(goal.name)) { row in
        if let fault = goal.fault { throw Problem(.badInput, "That can't be: \(fault).", "Correct it, and try again.") }
        row = goal
      }
    ]
  case .removeGoal(let name): return [.row(Folding.caseless(name)) { $0 = nil }]
  case .renameListInGoals(let old, let new): return [.whole { $0.followList(renamedFrom: old, to: new) }]
  default: return []
  }
}
