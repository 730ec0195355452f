import MovieSwiftCore
import MoviesCollection
import Platform

/// The form that sets or changes a goal.
extension ShortForm {
  init(newGoalIn year: Int) {
    let name = Field(.name, "Name", advice: "Such as Films by women.")
    self.init(purpose: .newGoal, title: "New goal", fields: [name] + Self.goalFields(from: String(year)))
  }

  init(changing goal: Goal) {
    let fields = Self.goalFields(
      count: String(goal.count), query: goal.query ?? "", from: goal.from.description, to: goal.to.description)
    self.init(purpose: .goal(named: goal.name), title: "Change “\(goal.name)”", fields: fields)
  }

  func goalDraft() throws(Problem) -> GoalDraft {
    var draft = GoalDraft(name: answer(to: .name))
    if case .goal(let name) = purpose { draft.name = name }
    guard let count = answer(to: .count).digits, GoalDraft.counts.contains(count) else {
      throw Problem(.badInput, "A goal needs a number of films.", "Give a whole number, as in 52.")
    }
    draft.count = count
    draft.query = answer(to: .query)
    draft.from = answer(to: .firstDay).nonEmpty
    draft.to = answer(to: .lastDay).nonEmpty
    return draft
  }

  private func answer(to subject: Subject) -> String {
    fields.first { field in field.subject == subject }?.answer ?? ""
  }

  private static func goalFields(count: String = "", query: String = "", from: String, to: String = "") -> [Field] {
    [
      Field(.count, "Films", text: count, advice: "How many different films."),
      Field(.query, "Query", text: query, advice: "What counts, as in director-gender:female. If empty, all does."),
      Field(.firstDay, "From", text: from, advice: "A year, a month or a day, as in 2027, 2027-03 or 2027-03-01."),
      Field(.lastDay, "To", text: to, advice: "The last year, month or day. If empty, the end of the first year."),
    ]
  }
}
