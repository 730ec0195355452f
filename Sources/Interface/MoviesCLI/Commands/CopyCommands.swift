import CommandKit
import MovieSwiftCore
import MoviesServices
import MoviesShelf
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let copyFormat: Option = Option(
    "format", value: "F", "4k, blu-ray, dvd, vhs, digital, file, or any word.")
  fileprivate static let edition: Option = Option("edition", value: "E", "Such as Director's Cut.")
  fileprivate static let place: Option = Option("place", value: "P", "Where it is kept.")
  fileprivate static let barcode: Option = Option("barcode", value: "B", "Its barcode.")
  fileprivate static let copyNote: Option = Option("note", value: "TEXT", "A note on this copy.")
  fileprivate static let borrower: Option = Option("to", value: "NAME", "Who has it.")
  fileprivate static let due: Option = Option(
    "due", value: "DATE", "When it is to be back: a day, tomorrow or \"2 weeks\".")
  static let copy: Option = Option("copy", value: "ID", "Which of the film's copies.")

  fileprivate static let copyDetails: [Option] = [.copyFormat, .edition, .place, .barcode, .copyNote]
}

extension Invocation {
  /// An empty value clears a field.
  fileprivate func details(over old: Copy.Details) -> Copy.Details {
    var details = old
    if let format = self[.copyFormat] { details.format = Copy.format(named: format) }
    let fields: [(Option, WritableKeyPath<Copy.Details, String?>)] = [
      (.edition, \.edition), (.place, \.place), (.barcode, \.barcode), (.copyNote, \.note),
    ]
    for (option, field) in fields {
      if let text = self[option] { details[keyPath: field] = text.trimmed.nonEmpty }
    }
    return details
  }
}

extension MoviesCommand {
  static let own: Self = Command(
    "own", "Add a copy of a film to your shelf.", details: "Owning a film makes it neither seen nor wanted.",
    arguments: [.films], options: Option.copyDetails + [.local],
    examples: ["own Alien --format 4k --place \"Living room\"", "own Aliens \"Heat (1995)\" --format dvd"]
  ) { call, session in
    let films = try await session.films(
      session.names(call.arguments), for: call.has(.local) ? .changingLocal : .changing)
    let (change, ids) = try await session.services.copies.own(films.map(\.film), as: call.details(over: Copy.Details()))
    try session.report(change) { $0.adding(["copies": ids]) }
  }

  static let copies: Self = Command(
    "copies", "Show your discs and files.",
    details: "Words also find what you typed into a copy: its borrower, edition, place, format, barcode or note.",
    arguments: [.query], options: [.sort, .reverse, .limit],
    examples: ["copies", "copies format:blu-ray is:unseen", "copies is:lent", "copies criterion --sort added -n 10"]
  ) { call, session in
    let (services, console) = (try session.services, session.console)
    var order = try call.ordering()
    if !call.has(.sort) { order.key = .title }
    let copies = try services.finder.copies(matching: Query(arguments: call.arguments), order)
    try console.show(
      json: { try zip(copies, services.library.summaries(of: copies.map(\.film))).map { $0.copy.json(film: $1.json) } },
      records: { copies.map { film, copy in copy.record(of: film) } },
      page: { copies.isEmpty ? [] : copyTable(copies, today: services.clock.today).lines(width: console.width) })
    guard copies.isEmpty else { return }
    console.remark(
      call.arguments.isEmpty ? "You have no copies yet. Add some with `movies own` or `movies scan`." : "No copy fits.")
  }

  static let copiesEdit: Self = Command(
    "copies edit", "Change what you said of a copy.", details: "An empty value clears it.", arguments: [Argument("ID")],
    options: Option.copyDetails, examples: ["copies edit 1 --place Attic"]
  ) { call, session in
    guard Option.copyDetails.contains(where: call.has) else {
      throw UsageError("Nothing says what to change.", "Add --format, --edition, --place, --barcode or --note.")
    }
    let service = try session.services.copies
    let copy = try service.copy(call[0])
    try await session.report(service.edit(copy, to: call.details(over: copy.details)))
  }

  static let copiesRemove: Self = Command(
    "copies remove", "Take a copy off your shelf.",
    details: "A file stays on its disk, and a scan does not add it again.",
    arguments: [Argument("ID")], examples: ["copies remove 2"]
  ) { call, session in
    let service = try session.services.copies
    try await session.report(service.remove(service.copy(call[0])))
  }

  static let lend: Self = Command(
    "lend", "Record that someone has your copy of a film, or of several.",
    details: "One title needs no quotes. Among several, put quotes around each that has spaces.",
    arguments: [.films], options: [.borrower, .due, .copy],
    examples: ["lend Alien --to Sam --due \"2 weeks\""]
  ) { call, session in
    guard let borrower = call[.borrower] else { throw UsageError("Nothing says who has it.", "Add --to NAME.") }
    let services = try session.services
    let due = try call[.due].map { try CalendarDate.due($0, today: services.clock.today) }
    let films = try await session.ownedFilms(call.arguments)
    guard !films.isEmpty else {
      return try session.report(Change(isChanged: false, summary: "There were no films to lend"))
    }
    guard films.count == 1 || !call.has(.copy) else {
      throw UsageError("--copy goes with one film, and there are \(films.count).", "Lend that film by itself.")
    }
    let copies = try films.map { film in
      try session.choose(among: services.copies.candidates(of: film, areLent: false), of: film).copy
    }
    try await session.report(services.copies.lend(copies, to: borrower, due: due))
  }

  static let giveBack: Self = Command(
    "return", "Record that a lent copy is back.", arguments: [.film], options: [.copy], examples: ["return Alien"]
  ) { call, session in
    let service = try session.services.copies
    let film = try await session.ownedFilm(call[0])
    guard let lent = try service.candidates(of: film, areLent: true).nonEmpty else {
      return try session.report(Change(isChanged: false, summary: "\(film.label) is not lent", films: [film.id]))
    }
    try await session.report(service.takeBack(session.choose(among: lent, of: film).copy))
  }
}

extension Session {
  /// Among namesakes, only one that is owned is meant.
  func ownedFilm(_ typed: String) async throws -> Film { try await ownedFilm(name(typed)) }

  /// The words are one title, or a film each.
  fileprivate func ownedFilms(_ words: [String]) async throws -> [Film] {
    var films: [Film] = []
    for name in try names(services.resolver.names(in: words, among: isOwned)) {
      films.append(try await ownedFilm(name))
    }
    return films.uniqued(by: \.id)
  }

  private func ownedFilm(_ name: FilmName) async throws -> Film {
    try await picking { try services.resolver.film(name, among: isOwned, place: "among your copies") }.film
  }

  private func isOwned(_ film: MovieID) throws -> Bool { try library.row(film)?.isOwned == true }

  /// The one that --copy names, the only one, or the one that the user picks.
  func choose(among copies: [ShelvedCopy], of film: Film) throws -> ShelvedCopy {
    let choices = copies.map { "\($0.copy.id) (\($0.wordsWithFile))" }.listed(with: "or")
    if let typed = flags[.copy] {
      guard let named = copies.first(where: { $0.copy.id == typed.digits }) else {
        let state = try library.copies(of: film.id).first { $0.copy.id == typed.digits }
          .map { "Copy \(typed) of \(film.label) won't do here: it is \($0.words)." }
        throw Problem(.notFound, state ?? "You have no copy \(typed) of \(film.label).", "Give \(choices).")
      }
      return named
    }
    guard copies.count > 1 else { return copies[0] }
    let cause = "\(copies.count) copies of \(film.label) could be meant."
    guard console.isInteractive else { throw Problem(.ambiguous, cause, "Add --copy with \(choices).") }
    guard let index = console.pick(cause, among: copies.map(\.wordsWithFile)) else { throw Problem.stopped }
    return copies[index]
  }
}

extension ShelvedCopy {
  /// Only a drive can be away.
  private var isAvailable: Bool { files?.isAvailable ?? true }

  /// Without `film` where that is nil, as inside a film's own JSON.
  func json(film: JSON?) -> JSON {
    guard case .fields(let own) = portableJSON else { return .null }
    let streams = files?.streams
    return JSON.fields([("id", copy.id.json)] + (film.map { [("film", $0)] } ?? []) + own).adding([
      "files": files?.parts.map(\.path) ?? [], "available": isAvailable, "resolution": resolution,
      "seconds": streams?.lengths.nonEmpty?.reduce(0, +), "hdr": streams?.isHDR, "audio": streams?.audio ?? [],
      "subtitles": streams?.subtitles ?? [],
    ])
  }

  fileprivate func record(of film: FilmRow) -> [String] {
    let details = copy.details
    let said = [details.format, details.edition, details.place, details.barcode, details.note, details.loan?.borrower]
    return [film.id.description, film.title, film.year.field, String(copy.id)] + said.map(\.field)
      + [details.loan?.due.field ?? "", resolution.field, isAvailable ? "" : "away", files?.parts.first?.path ?? ""]
  }
}
