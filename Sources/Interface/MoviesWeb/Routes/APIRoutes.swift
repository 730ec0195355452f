import MovieSwiftCore
import MoviesCollection
import MoviesNews
import MoviesServices
import Platform
import ServerKit

extension Route {
  /// What other programs use.
  static let api: [Route] = [
    .get("/api/films", for: .token) { visit in
      let films = try visit.services.finder.films(matching: Query(visit["q"] ?? ""))
      return .json(try visit.library.summaries(of: films).json)
    },
    .post("/api/viewings", for: .token) { visit in
      do {
        let posted = try PostedViewing.read(Data(visit.request.body))
        let (receipt, change) = try await visit.services.accept(posted.delivery(today: visit.services.clock.today))
        return .json(try visit.json(ofViewingIn: receipt), status: change == nil ? 200 : 201)
      } catch let fault as PostedViewing.Unreadable {
        return .error(400, fault.message)
      } catch let problem as Problem where problem.kind != .failed && problem.detail != .busy {
        return .error(422, problem.description)
      }
    },
    .get("/calendar.ics", for: .subscriber) { visit in
      WebResponse(200, type: ICalendar.mediaType, body: try visit.services.calendarFile())
    },
    // Radarr can delete the files of films that leave a list, so any fault must be an error and never a short list.
    .get("/lists/*/radarr.json", for: .subscriber) { visit in
      let finder = visit.services.finder
      let list = try visit.library.list(named: visit.wildcard)
      if let fault = try finder.firstFault(within: list) {
        throw Problem(.failed, fault.warning, "Nothing is served for it until then.")
      }
      let films = try finder.films(on: list).filter { $0.id.tmdbID != nil }
      return .json(films.map { JSON.object(["id": $0.id.tmdbID, "title": $0.title]) }.json)
    },
  ]
}

/// The body of `POST /api/viewings`.
private struct PostedViewing: Decodable {
  /// A value that a phone's shortcut may send as a number or as text.
  struct Word: Decodable {
    let text: String

    init(from decoder: any Decoder) throws {
      let value = try decoder.singleValueContainer()
      text =
        try (try? value.decode(String.self)) ?? (try? value.decode(Int.self)).map(String.init)
        ?? String(value.decode(Double.self))
    }
  }

  /// A list, or one text with commas.
  struct Names: Decodable {
    let names: [String]

    init(from decoder: any Decoder) throws {
      let texts = try (try? [String](from: decoder)) ?? [String(from: decoder)]
      names = texts.flatMap { $0.split(separator: ",").map(String.init) }
    }
  }

  private struct AnyValue: Decodable {
    init(from decoder: any Decoder) {}
  }

  struct Unreadable: Error {
    let message: String
  }

  private enum CodingKeys: String, CodingKey, CaseIterable {
    case id, film, date, rating, note, tags, with, like, rewatch, spoiler, `private`
  }

  let id: String?
  let film: Word?
  let date: Word?
  let rating: Word?
  let note: String?
  let tags: Names?
  let with: Names?
  let like: Bool?
  let rewatch: Bool?
  let spoiler: Bool?
  let `private`: Bool?

  /// An unknown key is refused, since a review under a misspelt one would be lost.
  static func read(_ body: Data) throws -> PostedViewing {
    let advice = #"Send a JSON object, as in {"film": "Alien (1979)", "rating": 4.5, "like": true}."#
    guard let object = try? JSONDecoder().decode([String: AnyValue].self, from: body) else {
      throw Unreadable(message: "The body is no viewing. " + advice)
    }
    if let key = object.keys.sorted().first(where: { CodingKeys(rawValue: $0) == nil }) {
      throw Unreadable(
        message: "A viewing has no “\(key)”. Its keys are \(CodingKeys.allCases.map(\.rawValue).listed()).")
    }
    do {
      return try JSONDecoder().decode(PostedViewing.self, from: body)
    } catch DecodingError.typeMismatch(_, let context), DecodingError.dataCorrupted(let context) {
      throw Unreadable(
        message: "The value of “\(context.codingPath.first?.stringValue ?? "")” is of the wrong kind. " + advice)
    }
  }

  func delivery(today: CalendarDate) throws(Problem) -> Delivery {
    guard let uuid = id.map(UUID.init(uuidString:)) ?? UUID.fresh() else {
      throw Problem(.badInput, "The id is no UUID.", "Send a new UUID with each viewing, or leave it out.")
    }
    guard let name = film?.text.nonBlank else {
      throw Problem(.badInput, "No film is named.", "Give its title or its id as “film”.")
    }
    var draft = ViewingDraft()
    if let text = date?.text.nonBlank { draft.date = .some(try CalendarDate.typed(text, today: today)) }
    if let text = rating?.text.nonBlank { draft.rating = .some(try Rating.typed(text)) }
    draft.note = note.map(PlainText.withUnixLines)
    draft.tags = tags?.names
    draft.company = with?.names
    draft.isLiked = like == true ? true : nil
    draft.isRewatch = rewatch
    draft.isSpoiler = spoiler
    draft.isPrivate = self.private
    return Delivery(id: uuid, film: try FilmName(name), .viewing(draft))
  }
}

extension Visit {
  /// The viewing as `movies diary --json` gives it.
  fileprivate func json(ofViewingIn receipt: Receipt) throws -> JSON {
    guard let id = receipt.viewing, try library.identities.film(ofViewing: id) != nil else {
      return .object(["id": receipt.viewing, "removed": true])
    }
    let entry = try services.finder.diaryEntry(String(id))
    return entry.viewing.json.adding(["film": try library.summaries(of: [entry.film]).first])
  }
}
