import CommandKit
import MovieSwiftCore
import MoviesCollection
import Platform
import TerminalKit

extension Option {
  fileprivate static let onList: Option = Option(
    "list", value: "LIST", "The older way to write `movies blurb LIST FILM`.", .lookUp("lists"), isSuperseded: true)
  fileprivate static let title: Option = Option("title", value: "T", "Its right title.")
  fileprivate static let newYear: Option = Option("year", value: "Y", "Its right year, or none.")
  fileprivate static let facts: [(option: Option, name: FilmFacts.Name)] = [
    (Option("director", value: "NAME", "Its director. Give it again for more.", .people), .directors),
    (
      Option(
        "director-gender", value: "G", "female, male or non-binary. Give it again for more.",
        .oneOf(Gender.allCases.map(\.rawValue) + ["none"])),
      .directorGenders
    ),
    (Option("runtime", value: "MIN", "Its length, as 14 or 1h30."), .runtime),
    (Option("country", value: "C", "Where it was made. Give it again, or use commas, for more."), .countries),
    (Option("language", value: "L", "Its language, by name or code."), .language),
    (Option("genre", value: "G", "Its genre. Give it again, or use commas, for more."), .genres),
    (
      Option("poster", value: "FILE", "A JPEG or PNG of up to 5 MB, which is copied into your library.", .files),
      .poster
    ),
  ]
}

extension MoviesCommand {
  static let note: Self = Command(
    "note", "Write or show your private note on a film.",
    details: "An empty TEXT removes the note. To review a viewing, use `movies watch FILM --review TEXT`.",
    arguments: [.quotedFilm, Argument("TEXT", required: false)], options: [.onList, .edit],
    examples: ["note Alien \"Lend to Sam\"", "note Alien"]
  ) { call, session in
    let list = try call[.onList].map(session.library.list)
    try await session.writeOrShow(call.arguments[safe: 1], on: call[0], in: list, jsonField: "note")
  }

  static let blurb: Self = Command(
    "blurb", "Write or show what a list says of one of its films.", details: "An empty TEXT removes the blurb.",
    arguments: [.list, .quotedFilm, Argument("TEXT", required: false)], options: [.edit],
    examples: ["blurb \"Space horror\" Alien \"Start here\"", "blurb \"Space horror\" Alien"]
  ) { call, session in
    let list = try session.library.list(named: call[0])
    try await session.writeOrShow(call.arguments[safe: 2], on: call[1], in: list, jsonField: "blurb")
  }

  static let edit: Self = Command(
    "edit", "Describe your own film, or correct one that is not matched yet.",
    details: "What you give counts wherever TMDB's would. What you leave out stays, and none removes a value.",
    arguments: [.film], options: [.title, .newYear] + Option.facts.map(\.option),
    examples: [
      "edit local:1 --title \"Our Wedding\" --year 2012", "edit local:1 --runtime 14 --country Ireland --genre drama",
    ]
  ) { call, session in
    var edit = OwnFilmEdit()
    edit.title = call[.title]
    edit.year = call[.newYear] == "none" ? .some(nil) : try call.year().map(Optional.some)
    for (option, name) in Option.facts where call.has(option) { try edit.set(name, to: call.all(option)) }
    guard !edit.isEmpty else {
      throw UsageError("Nothing says what to change.", "Add a flag, such as --title T or --director NAME.")
    }
    let diary = try session.services.diary
    let film = try await session.picking { try diary.recordedFilm(session.name(call[0])) }.film
    try await session.report(diary.edit(film, edit))
  }

  static let forget: Self = Command(
    "forget", "Take a film out of your collection altogether.",
    details:
      "It leaves every list, and loses its rating, note, viewings and copies. `movies undo` brings all that back.",
    arguments: [.film], examples: ["forget Aliens"]
  ) { call, session in
    try await session.report(session.services.diary.forget(session.recordedFilms(call[0]).map(\.film)))
  }
}

extension Session {
  /// Writes the film's note, or its blurb if there is a `list`. With no text and no --edit, shows it.
  fileprivate func writeOrShow(_ typed: String?, on name: String, in list: ListInfo?, jsonField: String) async throws {
    let services = try services
    let kind: EditedText = list == nil ? .note : .blurb
    let isWriting = typed != nil || flags.has(.edit)
    let film =
      if let list { try await self.film(name, on: list) } else {
        try await self.film(name, for: isWriting ? .changing : .looking).film
      }
    let library = services.library
    let stored = { (id: MovieID) in
      if let list { try library.entry(for: id, on: list.id)?.note } else { try library.record(id)?.note }
    }
    let old = try stored(film.id)

    guard isWriting else {
      try console.show(
        json: { JSON.object(["id": film.id, jsonField: old]) }, records: { old.map { [[$0]] } ?? [] },
        page: { old.map { Layout.wrap($0, to: console.width) } ?? [] })
      guard old == nil else { return }
      if let list { return console.remark("\(film.label) has no blurb in \(list.label).") }
      let reviewed = try library.record(film.id)?.viewings.filter { $0.note != nil } ?? []
      let pointer = reviewed.last.map { latest in
        let which = reviewed.count == 1 ? "your review" : "the latest of your \(reviewed.count) reviews"
        return " To read \(which) of it, run `movies diary show \(latest.id)`."
      }
      return console.remark("You have no note on \(film.label)." + (pointer ?? ""))
    }
    let change = try await withText(typed ?? old, as: kind) { edited in
      // It may have been linked to TMDB while the editor was open.
      let id = try library.currentID(for: film.id)
      let film = try id == film.id ? film : library.movie(id)?.film ?? film
      let text = merged(edited, startedFrom: old, now: try stored(film.id)) ?? ""
      guard let list else { return try await services.diary.setNote(text, on: film) }
      return try await services.lists.setNote(text, on: film, in: list)
    }
    try report(change)
    if let id = change.films.first, try stored(id) != nil, try library.row(id)?.isCollected == false {
      console.remark("It is on no list, so `movies find` will not look at it until it is.")
    }
  }
}
