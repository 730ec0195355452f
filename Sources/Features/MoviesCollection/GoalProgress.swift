import MovieSwiftCore
import Platform

/// A goal, and how far the diary has come towards it.
package struct GoalProgress: Equatable, Sendable {
  package let goal: Goal
  /// The different films that count, in the order in which they first did. Each remark is that day.
  package let films: [FilmRow]
  /// The films that were watched in the goal's days, and of which too little is known for its query to judge.
  package let unjudged: [FilmRow]
  package let pace: GoalPace

  package var done: Int { films.count }
  /// How much of the goal is done, from 0 to 1.
  package var share: Double { min(1, Double(done) / Double(goal.count)) }
  package var fault: Problem? { if case .broken(let problem) = pace { problem } else { nil } }
  /// Such as "12 of 52".
  package var figures: String { "\(fault == nil ? done.grouped : "?") of \(goal.count.grouped)" }

  init(_ goal: Goal, tally: Result<GoalTally, Problem>, today: CalendarDate) {
    self.goal = goal
    switch tally {
    case .success(let tally):
      films = tally.viewings.uniqued(by: \.film.id).map { entry in
        var film = entry.film
        film.remark = entry.viewing.date?.description
        return film
      }
      unjudged = tally.unjudged
      pace = GoalPace(of: goal, done: films.count, today: today)
    case .failure(let problem):
      films = []
      unjudged = []
      pace = .broken(problem)
    }
  }
}

extension GoalProgress: JSONConvertible {
  package var json: JSON {
    .object([
      "name": goal.name, "count": goal.count, "done": fault == nil ? done : nil, "from": goal.from, "to": goal.to,
      "query": goal.query, "unjudged": unjudged.count, "state": pace.name, "message": pace.words,
    ])
  }
}

/// Where a goal stands on one day.
package enum GoalPace: Equatable, Sendable {
  case notBegun(inDays: Int)
  /// `lead` is how many films more than an even pace would have given, and is negative if fewer. Today is one of the
  /// days that are left.
  case underWay(lead: Int, filmsLeft: Int, daysLeft: Int)
  case reached
  case ended(filmsShort: Int)
  /// The goal's query no longer works.
  case broken(Problem)

  init(of goal: Goal, done: Int, today: CalendarDate) {
    let filmsLeft = goal.count - done
    let daysGone = today.dayNumber - goal.from.dayNumber
    let daysLeft = goal.to.dayNumber - today.dayNumber + 1
    if filmsLeft <= 0 {
      self = .reached
    } else if daysGone < 0 {
      self = .notBegun(inDays: -daysGone)
    } else if daysLeft <= 0 {
      self = .ended(filmsShort: filmsLeft)
    } else {
      let due = Int(Double(goal.count) * Double(daysGone) / Double(daysGone + daysLeft))
      self = .underWay(lead: done - due, filmsLeft: filmsLeft, daysLeft: daysLeft)
    }
  }

  /// The word that scripts see.
  package var name: String {
    switch self {
    case .notBegun: "not_begun"
    case .underWay(let lead, _, _): lead > 0 ? "ahead" : lead < 0 ? "behind" : "on_pace"
    case .reached: "reached"
    case .ended: "ended"
    case .broken: "broken"
    }
  }

  /// Such as "3 behind; 1.5 a week needed".
  package var words: String {
    switch self {
    case .notBegun(let days): return "not begun; it starts " + (days == 1 ? "tomorrow" : "in \(days.counted("day"))")
    case .underWay(let lead, let films, let days):
      let standing = lead == 0 ? "on pace" : "\(abs(lead).grouped) \(lead > 0 ? "ahead" : "behind")"
      return "\(standing); \(Self.effort(for: films, in: days))"
    case .reached: return "reached"
    case .ended(let films): return "ended, \(films.grouped) short"
    case .broken(let problem): return "its query no longer works. \(problem.cause)"
    }
  }

  /// A weekly rate says little in the last days, or where it is far below one film.
  private static func effort(for films: Int, in days: Int) -> String {
    let weekly = Double(films) * 7 / Double(days)
    guard days >= 7, weekly >= 0.1 else {
      return "\(films.grouped) to go " + (days == 1 ? "today" : "in \(days.counted("day"))")
    }
    return "\(weekly.oneDecimal) a week needed"
  }
}

extension Goal {
  /// The goal's days, such as "in 2027" or "from 2027-03-01 to 2027-03-31".
  package var period: String {
    let isWholeYear = from.month == 1 && from.day == 1 && to == CalendarDate(year: from.year, month: 12, day: 31)
    return isWholeYear ? "in \(from.year)" : "from \(from) to \(to)"
  }

  /// Such as "52 films in 2027, counting only director-gender:female".
  package var words: String { "\(count.counted("film")) \(period)" + (query.map { ", counting only \($0)" } ?? "") }
}
