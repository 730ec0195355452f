import MovieSwiftCore
import MoviesCatalog
import Platform

/// From words that may end in a rating to a film's name and that rating.
extension Session {
  /// `words` are the film and, if it was typed as an argument of its own, one more word. The rating is nil where that
  /// word belongs to the name.
  func nameAndRating(in words: [String]) async throws -> (name: String, rating: Rating?) {
    let whole = words.joined(separator: " ")
    guard words.count == 2, let rating = try? Rating.typed(words[1]) else { return (whole, nil) }
    let (front, last) = (words[0], words[1])
    guard front != "-" else { return (front, rating) }

    let services = try services
    var resolver = services.with(services.policy.silent).resolver
    resolver.canAsk = console.isInteractive
    switch try await resolver.meaning(of: last, after: front, for: flags.has(.local) ? .changingLocal : .changing) {
    case .rating: return (front, rating)
    case .endOfTitle(let isAlsoRating):
      if isAlsoRating {
        console.remark("The \(last) is read as part of the title. For a rating of “\(front)”, use --rating \(last).")
      }
      return (whole, nil)
    case .unclear(let titles, let problem):
      guard console.isInteractive else { throw problem }
      let films =
        titles.map { (name: $0.id.description, label: $0.film.label) }.nonEmpty ?? [(whole, "A film called “\(whole)”")]
      let choices = films.map(\.label) + ["“\(front)”, rated \(rating.words)"]
      guard let index = console.pick("“\(whole)” can be read in more than one way.", among: choices) else {
        throw Problem(problem.kind, "No film was chosen, so nothing was changed.", problem.nextStep)
      }
      return index < films.count ? (films[index].name, nil) : (front, rating)
    }
  }
}
