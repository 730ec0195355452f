import MovieSwiftCore
import MoviesCatalog
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  /// What the script needs in order to work with no connection.
  static let queue: [Route] = [
    .get("/offline") { visit in try visit.page("Offline", templates["offline"]()) },
    .get("/films") { visit in
      let library = visit.library
      return try library.read {
        try visit.unlessCached(version: "\(library.changeCount())-\(library.viewingCount())") {
          .json(try visit.services.finder.films(matching: .everything).map(visit.offlineRow).json)
        }
      }
    },
    .post("/queue") { visit in
      do {
        let delivery = try visit.delivery()
        let (receipt, change) = try await visit.services.accept(delivery)
        let answer = JSON.object([
          "saved": visit["id"], "message": (change?.summary ?? "That was saved already") + ".",
          "next": try visit.address(.film(visit.library.currentID(for: receipt.film)), after: change).text,
        ])
        return .json(answer, status: change == nil ? 200 : 201)
      } catch let problem as Problem where problem.kind != .failed {
        return await visit.refusal(problem)
      }
    },
  ]
}

extension Visit {
  private static let mostChoices: Int = 8

  /// Reads a posted form for a new viewing or, if its `kind` is "wish", for the wishlist.
  func delivery() throws -> Delivery {
    guard let id = UUID(uuidString: try required("id")) else {
      throw Problem(.badInput, "The entry's id is no UUID.", "Reload the page, and try again.")
    }
    let form = ViewingForm(posted: fields)
    let content: Delivery.Content
    if self["kind"] == "wish" {
      content = .wish(on: try ViewingForm.date(form[.date], latestDay: latestDay) ?? services.clock.today)
    } else {
      // An empty like takes a like back only if the form showed one.
      let said = ViewingForm.Field.allCases.filter { $0 != .like || !form[.like].isEmpty || self["liked"] != nil }
      content = .viewing(try form.draft(of: said, latestDay: latestDay))
    }
    let name = try required("film")
    var delivery = Delivery(id: id, film: try hasFilmID(in: "film") ? .id(filmID(in: "film")) : FilmName(name), content)
    delivery.fingerprint = form.fingerprint + "." + String(name.utf8.stableHash, radix: 36)
    delivery.isLocal = self["local"] != nil
    delivery.canAsk = true
    return delivery
  }

  /// Tells the script that an entry needs its user, and what they can choose from.
  fileprivate func refusal(_ problem: Problem) async -> WebResponse {
    let films: [Movie] =
      switch problem.detail {
      case .films(let films, _), .guesses(let films, _): Array(films.prefix(Self.mostChoices))
      default: []
      }
    // People tell namesakes apart by their directors.
    let described = (try? await services.with(services.policy.dispensable).details.completing(films)) ?? films
    let choices = described.map { JSON.object(["id": $0.id, "label": [$0.film.label, $0.directors.first].dotted]) }
    let isAboutTitle = problem.kind != .badInput && !hasFilmID(in: "film")
    let answer = JSON.object([
      "error": isAboutTitle ? problem.cause : problem.description, "choices": choices,
      "mayBeOwn": (isAboutTitle || problem.kind == .notFound) && self["local"] == nil,
      "mayPass": problem.kind == .unavailable,
    ])
    return .json(answer, status: 422)
  }

  /// The id, title, year, director, stars and marks. `app.js` reads them by position.
  fileprivate func offlineRow(of film: FilmRow) -> JSON {
    let marks = zip("swol", [film.isSeen, film.isWished, film.isOwned, film.isLiked]).filter(\.1).map(\.0)
    return .array([
      reference(to: film.id).json, film.title.json, (film.year ?? 0).json, (film.directors.first ?? "").json,
      (film.rating?.halves ?? 0).json, String(marks).json,
    ])
  }
}
