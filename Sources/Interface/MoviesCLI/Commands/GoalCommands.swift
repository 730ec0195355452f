import CommandKit
import MovieSwiftCore
import MoviesCollection
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let count: Option = Option("count", value: "N", "How many different films.")
  fileprivate static let goalQuery: Option = Option(
    "query", value: "Q", "Count only the viewings that this finds.", .wholeQuery)
  fileprivate static let firstDay: Option = Option(
    "from", value: "DATE", "The first day, month or year. Alone, it runs to the end of that year.")
  fileprivate static let lastDay: Option = Option("to", value: "DATE", "The last day, month or year.")
  fileprivate static let unjudged: Option = Option("unjudged", "Show the watched films that its query can't judge.")
}

extension Argument {
  fileprivate static let goal: Argument = Argument("NAME", joinsWords: true, .lookUp("goals"))
}

extension MoviesCommand {
  static let goals: Self = Command(
    "goal", "Show your goals, each with its pace.",
    details: """
      A goal counts different films, by the viewings in its days. A viewing that is dated only to a month or a year \
      counts if all of that lies in them.
      """,
    examples: ["goal"]
  ) { _, session in
    let (goals, console) = (try session.services.goals.all(), session.console)
    try console.show(
      json: { goals }, records: { goals.map(\.record) }, page: { goalsPage(goals, width: console.width) })
    if goals.isEmpty { console.remark("You have no goal yet. Try `movies goal add Weekly --count 52`.") }
    if console.format == .page, goals.contains(where: { !$0.unjudged.isEmpty }) {
      console.remark("`movies goal show NAME --unjudged` lists the films that could not be judged.")
    }
  }

  static let goalAdd: Self = Command(
    "goal add", "Set a goal, for this year unless you say when.",
    details: """
      In the query, tag, with and watched choose among viewings, as in stats. With the name of a goal that you have, it \
      changes what you give and keeps the rest; an empty query clears it.
      """,
    arguments: [.goal], options: [.count, .goalQuery, .firstDay, .lastDay],
    examples: [
      "goal add \"Films by women\" --count 52 --query director-gender:female --from 2027",
      "goal add Festival --count 20 --query tag:cinema --from 2027-02-11 --to 2027-02-21",
    ]
  ) { call, session in
    let goals = try session.services.goals
    let draft = GoalDraft(
      name: call[0], count: try call.number(.count, in: GoalDraft.counts), query: call[.goalQuery],
      from: call[.firstDay], to: call[.lastDay])
    let change = try await goals.add(draft)
    let progress = try goals.progress(ofGoalNamed: draft.name)
    try session.report(change) { $0.adding(["goal": progress]) }
    guard session.console.format == .page else { return }
    session.console.remark("\(progress.figures); \(progress.pace.words).")
    if let words = progress.unjudgedWords { session.console.remark(words) }
  }

  static let goalShow: Self = Command(
    "goal show", "Show the films that count towards a goal.", arguments: [.goal], options: [.unjudged],
    examples: ["goal show \"Films by women\""]
  ) { call, session in
    let (progress, console) = (try session.services.goals.progress(ofGoalNamed: call[0]), session.console)
    if let fault = progress.fault { throw fault }
    let films = call.has(.unjudged) ? progress.unjudged : progress.films
    try console.show(
      json: { try session.library.summaries(of: films).map { $0.json.adding(["counted": $0.row.remark]) } },
      records: { films.map(\.record) },
      page: {
        Layout.stack([
          goalLines(progress, width: console.width), filmListing(films, remarks: "Counted", width: console.width),
        ])
      })
    if films.isEmpty {
      console.remark(call.has(.unjudged) ? "Every watched film could be judged." : "No film counts yet.")
    } else if call.has(.unjudged) {
      console.remark(
        "`movies refresh` fetches what TMDB knows of them, and `movies edit` describes a film of your own.")
    }
  }

  static let goalRemove: Self = Command(
    "goal remove", "Remove a goal.", arguments: [.goal], examples: ["goal remove Festival"]
  ) { call, session in
    try await session.report(session.services.goals.remove(named: call[0]))
  }
}

extension Session {
  /// The viewings are saved by now, so a failure to count is no failure of the command.
  func remarkOnGoals(advancedBy viewings: [Viewing.ID]) {
    guard console.format == .page, let words = try? services.goals.advanced(by: viewings).advanceWords else { return }
    console.remark(words, .accent)
  }
}

extension GoalProgress {
  fileprivate var record: [String] {
    [
      goal.name, String(goal.count), fault == nil ? String(done) : "", goal.from.description, goal.to.description,
      goal.query ?? "", String(unjudged.count), pace.name, pace.words,
    ]
  }
}
