import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  static let diary: [Route] = [
    .get("/diary") { visit in try visit.diaryPage() },
    .get("/log") { visit in try await visit.logPage() },
    .post("/log") { visit in
      do {
        let (receipt, change) = try await visit.services.accept(visit.delivery())
        return try .redirect(to: visit.address(.film(receipt.film), after: change))
      } catch let problem as Problem {
        return try await visit.logPage(ViewingForm(posted: visit.fields), after: problem)
      }
    },
    .get("/viewing") { visit in try visit.editPage(of: visit.services.finder.diaryEntry(visit.required("id"))) },
    .post("/viewing") { visit in try await visit.saveEdit() },
    .post("/unlog") { visit in try await visit.removeViewing() },
  ]
}

extension Visit {
  private static let excerptLength: Int = 200

  /// A phone may be in a time zone that has reached tomorrow.
  var latestDay: CalendarDate { services.clock.today.adding(days: 1) }

  func facts(of viewing: Viewing) -> HTML {
    let company = viewing.company.nonEmpty.map { "with " + $0.listed() }
    let words = [
      viewing.date?.words ?? "Some time", viewing.isRewatch ? "a rewatch" : nil, company,
      viewing.isPrivate ? "private" : nil,
    ]
    return [marks(viewing.rating), (words + viewing.tags.map { "#" + $0 }).dotted.html].html
  }

  func editButton(for viewing: Viewing, of title: String? = nil) -> HTML {
    let which = [title, viewing.date?.words].compactMap { $0 }.joined(separator: ", ")
    return templates["edit-button"](["address": Address.viewing(viewing.id), "meaning": "Edit the viewing \(which)"])
  }

  fileprivate func diaryPage() throws -> WebResponse {
    let (entries, links) = try paged { limit in try services.finder.diary(matching: typedQuery(), limit: limit) }
    let month = { (entry: DiaryEntry) in
      entry.viewing.date.flatMap { CalendarDate(year: $0.year, month: $0.month) }?.words ?? "No date"
    }
    let byMonth = Dictionary(grouping: entries, by: month)
    let months = entries.map(month).uniqued().map { name in
      section(name, rows(byMonth[name, default: []].map(diaryRow)))
    }
    return try page(
      "Diary", under: .diary, heading("Diary"),
      templates["filter-form"](["action": "diary", "label": "Filter the diary", "query": self["q"]]),
      entries.isEmpty ? hint("There are no such viewings.") : nil, months, links)
  }

  private func diaryRow(_ entry: DiaryEntry) -> HTML {
    let (viewing, film) = (entry.viewing, entry.film)
    let excerpt =
      viewing.isSpoiler && viewing.note != nil ? "The review has spoilers." : viewing.excerpt(Self.excerptLength)
    return templates["row"]([
      "poster": markup.poster(of: film), "rank": "", "address": Address.film(film.id), "title": film.film.label,
      "facts": facts(of: viewing), "marks": "", "text": excerpt, "actions": editButton(for: viewing, of: film.title),
    ])
  }

  /// Shows the form for a new viewing. After a problem, it still has all that was typed.
  func logPage(of film: FilmRow?, named name: String, _ posted: ViewingForm?, fault: String?, status: Int) throws
    -> WebResponse
  {
    let today = services.clock.today
    let isRewatch = try film.map { try services.diary.mayBeRewatch($0.id, ViewingDraft()) } ?? false
    let isLoggedToday =
      try film.map { try !services.diary.viewings(of: $0.id, onDayOf: ViewingDraft()).isEmpty } ?? false
    let form = posted ?? ViewingForm(newOn: today, isLiked: film?.isLiked == true, isRewatch: isRewatch)
    let body = templates["log"]([
      "header": try formHeader(of: film, named: name), "id": UUID.fresh().uuidString,
      "film": film.map { reference(to: $0.id) } ?? name,
      "label": film?.film.label ?? name, "local": film == nil ? self["local"] : nil,
      "liked": film?.isLiked == true ? "yes" : "",
      "isFresh": posted == nil ? "yes" : "",
      "fault": fault ?? (isLoggedToday ? "Your diary has this film today already." : nil),
      "controls": try controls(of: form),
    ])
    return try page("Log \(film?.title ?? name)", status: status, body)
  }

  fileprivate func logPage(_ posted: ViewingForm? = nil, after problem: Problem? = nil) async throws -> WebResponse {
    let name = try required("film")
    var film: FilmRow?
    if hasFilmID(in: "film") {
      // After a problem, what was typed comes back even if the film is gone.
      let id = problem == nil ? try filmID(in: "film") : try? filmID(in: "film")
      film = try id.flatMap(library.row)
      if let id, film == nil, problem == nil { film = FilmRow(try await movie(id)) }
    }
    return try logPage(of: film, named: name, posted, fault: problem?.description, status: problem?.status ?? 200)
  }

  func formHeader(of film: FilmRow?, named name: String) throws -> HTML {
    let fate = self["local"] == nil ? "" : "Kept by its title, as a film of your own"
    let facts = film.map { [$0.year.map(String.init), $0.directors.first].dotted } ?? fate
    return templates["form-header"](["poster": film.map(markup.poster), "title": film?.title ?? name, "facts": facts])
  }

  func controls(of form: ViewingForm) throws -> HTML {
    form.controls(tags: try library.tagNames(), company: try library.companyNames())
  }
}
