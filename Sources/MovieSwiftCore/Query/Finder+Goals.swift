import Platform

/// What the diary holds towards a goal.
package struct GoalTally: Equatable, Sendable {
  /// The viewings that count, oldest first.
  package let viewings: [DiaryEntry]
  /// The films that were watched in the goal's days, and that might count if more were known of them.
  package let unjudged: [FilmRow]
}

extension Library {
  package func goals() throws -> [Goal] { try database.table(DataKinds.goals).all().sorted(on: \.key).map(\.value) }

  package func findGoal(named name: String) throws -> Goal? {
    try database.table(DataKinds.goals).row(Folding.caseless(name))
  }
}

extension Finder {
  /// The query chooses among viewings as it does for statistics. The result is a failure if the query can't be worked
  /// out, or names a smart list that can't.
  package func tally(for goal: Goal) throws -> Result<GoalTally, Problem> {
    do {
      return .success(try library.read { try count(for: goal) })
    } catch let problem as Problem where problem.isFaultOfQuery {
      return .failure(problem)
    }
  }

  private func count(for goal: Goal) throws -> GoalTally {
    let query = try Query(goal.query ?? "")
    let inDays = try QueryRange.dates("\(goal.from)..\(goal.to)", of: .watched).condition(onDate: "v.date")
    var compiler = QueryCompiler(library: library, settings: settings)
    compiler.subject = .statistics
    let fitting = try compiler.condition(for: query)
    if let fault = compiler.faults.first {
      throw Problem(
        .badInput, "The smart list \(fault.list.label) can't be worked out. \(fault.problem.cause)",
        fault.problem.nextStep)
    }
    let viewings = try entries(where: "\(inDays) AND \(fitting)", Ordering()).reversed()
    guard compiler.fields.contains(where: \.isFactOfFilm) else {
      return GoalTally(viewings: Array(viewings), unjudged: [])
    }

    compiler.passesUnknownFacts = true
    let possible = try entries(where: "\(inDays) AND \(try compiler.condition(for: query))", Ordering())
    let counted = Set(viewings.map(\.film.id))
    let unjudged = possible.reversed().map(\.film).filter { !counted.contains($0.id) }
    return GoalTally(viewings: Array(viewings), unjudged: unjudged.uniqued(by: \.id))
  }
}

extension QueryField {
  /// Whether every film has such a fact, so that an empty value means that it is not known here.
  var isFactOfFilm: Bool {
    makingColumn != nil || [.director, .directorGender, .cast, .genre, .language, .year, .runtime].contains(self)
  }
}
