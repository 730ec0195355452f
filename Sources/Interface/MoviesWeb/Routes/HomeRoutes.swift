import MovieSwiftCore
import MoviesCollection
import MoviesNews
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  static let home: [Route] = [
    .get("/") { visit in
      // Each visit renews the cookie, so that a device in use stays paired.
      try visit.settingCookie(to: visit.request.cookies[visit.app.devices.cookieName] ?? "", in: visit.homePage())
    },
    .post("/rate") { visit in try await visit.rateViewing() },
    .post("/read") { visit in
      try await visit.services.markNewsRead(visit.required("items").split(separator: " ").compactMap(\.digits))
      return .redirect(to: .home)
    },
    .get("/pick") { visit in try visit.pickPage() },
    .get("/stats") { visit in try visit.statsPage() },
  ]
}

extension Visit {
  private static let previewCount: Int = 6

  fileprivate func homePage() throws -> WebResponse {
    let home = try services.home(latest: Self.previewCount * 2)
    let wanted = try services.finder.films(on: ListInfo(.wishlist), Ordering(reversed: true, limit: Self.previewCount))
    let lately = home.lately.uniqued(by: \.film.id).prefix(Self.previewCount)
    let stars = lately.keyed(by: \.film.id).mapValues { marks($0.viewing.rating, isLiked: $0.film.isLiked) }
    let shortcuts = [
      linkButton("Do I own this?", to: Tab.shelf.address), linkButton("History and undo", to: Address("history")),
    ]
    let tonight = home.tonight.flatMap { rows([row(of: $0, actions: logButton(for: $0))]) }
    let goals = home.goals.map { goal in
      templates["goal"]([
        "name": goal.goal.name, "facts": "\(goal.figures): \(goal.pace.words)", "count": goal.goal.count,
        "done": goal.done,
      ])
    }
    return try page(
      "My films", under: .home, heading("My films"),
      wanted.isEmpty && lately.isEmpty
        ? hint("Search for a film above, to log it or to put it on your wishlist.") : nil,
      section("To rate", rows(home.toRate.prefix(Self.previewCount).map(ratingRow))), section("News", news(home.news)),
      linkedSection("To watch", Tab.wishlist.address, wall(of: wanted, caption: logButton)),
      linkedSection("Pick for tonight", Address("pick"), tonight), section("Goals", entries(goals)),
      linkedSection("Lately", Tab.diary.address, wall(of: lately.map(\.film)) { stars[$0.id] ?? .empty }),
      templates["buttons"](["buttons": shortcuts]))
  }

  private func ratingRow(_ entry: DiaryEntry) -> HTML {
    let label = entry.film.film.label
    let stars = (1...10).compactMap(Rating.init(halves:)).map { rating in
      templates["star-button"](["value": rating.description, "meaning": "\(rating.words) for \(label)"])
    }
    return templates["rating-row"]([
      "poster": markup.poster(of: entry.film), "address": Address.viewing(entry.viewing.id), "title": label,
      "facts": entry.viewing.date?.words, "id": reference(toViewing: entry.viewing.id), "stars": stars,
    ])
  }

  /// Only the items that are shown are marked read, so that none goes unseen.
  private func news(_ items: [NewsItem]) -> HTML? {
    guard let shown = items.prefix(Self.previewCount).nonEmpty else { return nil }
    let lines = shown.map {
      templates["line"](["text": templates["link"](["address": Address.film($0.film.id), "name": $0.sentence])])
    }
    return templates["news"]([
      "lines": lines, "items": shown.map { String($0.id) }.joined(separator: " "),
      "name": items.count > shown.count ? "Read; show \(items.count - shown.count) more" : "Mark as read",
      "credit": shown.contains(where: \.event.needsStreamingCredit) ? About.streamingCredit : nil,
    ])
  }

  func linkedSection(_ title: String, _ address: Address, _ body: HTML?) -> HTML {
    section(templates["link"](["address": address, "name": title]), body)
  }

  fileprivate func pickPage() throws -> WebResponse {
    let lengths: KeyValuePairs<String, String> = [
      "": "Any length", "90": "Up to 1h 30m", "120": "Up to 2h", "150": "Up to 2h 30m",
    ]
    let sources =
      [("", "Wishlist"), ("is:owned is:unseen", "Owned, and not seen")]
      + (services.settings.services.isEmpty ? [] : [("on:mine", "Wishlist, on my services")])
    let form = templates["pick-form"]([
      "sources": options(sources, chosen: self["from"]),
      "lengths": options(lengths.map { ($0.key, $0.value) }, chosen: self["length"]),
      "query": self["q"],
    ])
    let terms = [self["from"], self["length"].map { "runtime:..\($0)" }, self["q"].map { "(\($0))" }]
    var result: [HTML?]
    do {
      let query = try Query(terms.compactMap { $0 }.joined(separator: " "))
      let film = try services.suggestions.pick(query, count: 1).films.first
      result = [try film.map(pickedFilm) ?? hint("No film fits. Loosen the choice, or add to your wishlist.")]
      if query.asksAboutStreaming { result.append(hint(About.streamingCredit)) }
    } catch let problem as Problem where problem.kind != .failed {
      result = [hint(problem.description)]
    }
    return try page("Pick for tonight", under: .wishlist, heading("Tonight"), result, form)
  }

  private func pickedFilm(_ film: FilmRow) throws -> HTML {
    let text = [try library.movie(film.id)?.overview, film.reason.map { $0.startingUpper + "." }]
    return rows([row(of: film, text: text.compactMap { $0 }.joined(separator: "\n\n"), actions: logButton(for: film))])
      ?? .empty
  }

  fileprivate func statsPage() throws -> WebResponse {
    let years = try library.diaryYears()
    let year =
      self["year"] == "all" ? nil : self["year"]?.digits.flatMap { Film.years.contains($0) ? $0 : nil } ?? years.first
    let links = (years.map(String.init) + ["all"]).map { name in
      templates["choice"]([
        "address": Address("stats", ["year": name]), "name": name == "all" ? "All time" : name,
        "current": name == year.map(String.init) ?? "all" ? "page" : "false",
      ])
    }
    let review = try services.ownYearInReview(of: year)
    return try page(
      "Statistics", under: .stats, templates["choices"](["label": "Years", "choices": links]), review.body(markup))
  }
}

/// The options of a `select`.
func options(_ choices: [(value: String, name: String)], chosen: String?) -> [HTML] {
  choices.map {
    templates["option"](["value": $0.value, "name": $0.name, "selected": $0.value == chosen ?? "" ? "selected" : ""])
  }
}
