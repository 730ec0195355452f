import CommandKit
import MovieSwiftCore
import MoviesCollection
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let on: Option = Option(
    "on", value: "DATE", "A day, yesterday, \"last friday\", \"2 days ago\", \"Dec 20\", 2019-05, 2019 or unknown.")
  fileprivate static let rating: Option = Option("rating", value: "R", "Stars, 0.5 to 5; also 8/10 or none.")
  fileprivate static let review: Option = Option(
    "review", olderName: "note", value: "TEXT", "Your review, in Markdown.")
  fileprivate static let tag: Option = Option(
    "tag", value: "T", "A tag. Give it again, or use commas, for more.", .tags)
  fileprivate static let like: Option = Option("like", "Also mark the film liked.")
  fileprivate static let noLike: Option = Option("no-like", "Take the film's like back.")
  fileprivate static let company: Option = Option(
    "with", value: "NAME", "Who you watched with. Give it again, or use commas, for more.", .lookUp("company"))
  fileprivate static let spoiler: Option = Option("spoiler", "The review gives the plot away, so it is folded.")
  fileprivate static let noSpoiler: Option = Option("no-spoiler", "Show the review unfolded.")
  fileprivate static let keepPrivate: Option = Option("private", "Keep it off sites for others, and from services.")
  fileprivate static let noPrivate: Option = Option("no-private", "Let it be shared again.")
  fileprivate static let rewatch: Option = Option("rewatch", "You had seen it before.")
  fileprivate static let noRewatch: Option = Option("no-rewatch", "It was the first time, whatever the diary says.")
  static let edit: Option = Option("edit", "Write the text in $EDITOR.")
  fileprivate static let addTag: Option = Option("add-tag", value: "T", "Add a tag to its others.", .tags)
  fileprivate static let removeTag: Option = Option("remove-tag", value: "T", "Take one tag off.", .tags)
  fileprivate static let film: Option = Option(
    "film", value: "FILM", "The film that it really was. What the viewing caused moves too.", .lookUp("films"))

  fileprivate static let viewing: [Option] = [
    .on, .rating, .review, .edit, .tag, .company, .like, .rewatch, .noRewatch, .spoiler, .keepPrivate,
  ]
  fileprivate static let viewingEdits: [Option] =
    viewing + [.addTag, .removeTag, .noLike, .noSpoiler, .noPrivate, .film]
}

extension Invocation {
  fileprivate func draft(today: CalendarDate) throws -> ViewingDraft {
    var draft = ViewingDraft()
    if let text = self[.on] { draft.date = .some(try CalendarDate.typed(text, today: today)) }
    if let text = self[.rating] { draft.rating = .some(try Rating.typed(text)) }
    draft.note = self[.review]
    draft.tags = has(.tag) ? tags(.tag) : nil
    draft.addedTags = tags(.addTag)
    draft.removedTags = tags(.removeTag)
    draft.company = has(.company) ? tags(.company) : nil
    draft.isRewatch = try answer(yes: .rewatch, no: .noRewatch)
    draft.isLiked = try answer(yes: .like, no: .noLike)
    draft.isSpoiler = try answer(yes: .spoiler, no: .noSpoiler)
    draft.isPrivate = try answer(yes: .keepPrivate, no: .noPrivate)
    return draft
  }

  private func answer(yes: Option, no: Option) throws -> Bool? { try choice(of: yes, no).map { $0 == yes.name } }

  private func tags(_ option: Option) -> [String] {
    all(option).flatMap { $0.split(separator: ",").map(String.init) }
  }
}

extension MoviesCommand {
  static let watch: Self = Command(
    "watch", "Log a viewing, today unless you say when.",
    details: """
      It marks the film seen and takes it off the wishlist. The newest viewing's rating becomes the film's. It is a \
      rewatch if the diary has an earlier viewing; if the film was only marked seen before, a terminal asks. It also \
      asks before it logs a film a second time on one day. R is a rating, as for `rate`, unless it ends a title, as in \
      Toy Story 3.
      """,
    arguments: [.film, Argument("R", required: false)], options: Option.viewing + [.local],
    examples: [
      "watch Past Lives --rating 4.5 --like", "watch Heat 1995 --on 2019-05 --tag cinema --review \"On 35 mm\"",
    ]
  ) { call, session in
    let services = try session.services
    var typed = try call.draft(today: services.clock.today)
    let (name, rating) = try await session.nameAndRating(in: call.has(.rating) ? [call.text] : call.arguments)
    if let rating { typed.rating = rating }
    let movies = try await session.films(session.names([name]), for: .changing)
    let films = movies.map(\.film).uniqued(by: \.id)
    var viewing = try services.prepareViewing(of: films, typed)
    let (change, ids) = try await session.withText(typed.note, as: .review) { note in
      viewing.draft.note = note
      return try await services.diary.watch(films, viewing.draft)
    }
    try session.report(change) { $0.adding(["entry": ids.first]) }
    session.remarkOnGoals(advancedBy: ids)

    let firstEntry = { (some: [Film]) in zip(films, ids).first { film, _ in some.contains(film) }?.1 }
    if let id = firstEntry(viewing.repeated) {
      session.console.remark(
        "Your diary had \(viewing.repeated.label) on that day already. If you saw it only once, run `movies undo`"
          + (films.count == 1 ? "." : ", or `movies diary remove \(id)`."), .warning)
    }
    if let id = firstEntry(viewing.seenBefore) {
      session.console.remark(
        "You had already marked \(viewing.seenBefore.label) seen. "
          + "For a rewatch add --rewatch, as in `movies diary edit \(id) --rewatch`.")
    }
    await session.fetchPosters(of: movies)
  }

  static let rate: Self = Command(
    "rate", "Rate a film, which marks it seen.",
    details: "R is stars from 0.5 to 5. You can also write 8/10 or 3,5, and none removes the rating.",
    arguments: [.film, Argument("R")], options: [.local],
    examples: ["rate Past Lives 4.5", "rate Heat 9/10", "rate Heat none"]
  ) { call, session in
    let (rating, diary) = (try Rating.typed(call[1]), try session.services.diary)
    let movies =
      try await rating == nil ? session.recordedFilms(call[0]) : session.films(session.names([call[0]]), for: .changing)
    try await session.report(diary.rate(movies.map(\.film), rating))
    await session.fetchPosters(of: movies)
  }

  static let diary: Self = Command(
    "diary", "Show your viewings, newest first.",
    details: "In its query, rating, tag, watched and the words of reviews are about the viewing itself. "
      + "Viewings of a film that its words name come first, unless you give --sort.",
    arguments: [.query],
    options: [.query, .year, .sort, .reverse, .limit, .spoilers],
    examples: ["diary", "diary --year 2025 --sort rating", "diary tag:cinema rating:4.."]
  ) { call, session in
    let query = try call.query()
    let entries = try session.services.finder.diary(matching: query, year: call.year(), order: call.ordering())
    try session.console.show(
      json: { try session.json(of: entries) }, records: { entries.map(\.record) },
      page: { diaryListing(entries, width: session.console.width, showsSpoilers: call.has(.spoilers)) })
    guard entries.isEmpty else { return }
    let hasNoFilms = try session.library.isCollectionEmpty()
    if hasNoFilms || query == .everything && !call.has(.year) {
      return session.console.remark("Your diary is empty. " + startingAdvice(or: "log a film with `movies watch FILM`"))
    }
    // These words are read as a query, but whoever typed them meant to add a viewing.
    let meansToAdd = ["add", "log", "new"].contains(call.arguments.first)
    session.console.remark("There are no such viewings." + (meansToAdd ? " Log one with `movies watch FILM`." : ""))
    if !meansToAdd { try session.remarkOnMissingDetails(for: query) }
  }

  static let diaryEdit: Self = Command(
    "diary edit", "Change a viewing, or many.",
    details:
      "\(viewingForms) What you leave out stays as it is. --tag and --with replace what it has, and an empty value clears.",
    arguments: [.viewing], options: Option.viewingEdits + [.local],
    examples: [
      "diary edit 1 --on yesterday --rating 4", "diary edit last --review \"Better the second time.\"",
      "diary edit last --film \"Heat (1995)\"",
      "diary tag:imax | movies diary edit - --add-tag cinema",
    ]
  ) { call, session in
    guard Option.viewingEdits.contains(where: call.has) else {
      throw UsageError("Nothing says what to change.", "Add a flag, such as --on yesterday or --rating 4.")
    }
    let services = try session.services
    var draft = try call.draft(today: services.clock.today)
    let entries = try await session.viewings(call[0])
    guard let first = entries.first else {
      return try session.report(Change(isChanged: false, summary: "There were no viewings to change"))
    }
    guard entries.count == 1 || !call.has(.edit) else {
      throw UsageError(
        "--edit takes one viewing, and there are \(entries.count).", "Give its id, or use --review TEXT.")
    }
    let movie = if let typed = call[.film] { try await session.film(typed, for: .changing) } else { Movie?.none }
    let old = first.viewing.note
    let change = try await session.withText(call.has(.edit) ? draft.note ?? old : draft.note, as: .review) { note in
      let entries = try session.reread(entries)
      draft.note = session.merged(note, startedFrom: old, now: entries[0].viewing.note)
      guard let movie else { return try await services.diary.edit(entries, draft) }
      return try await services.diary.move(entries, to: movie.film, draft)
    }
    try session.report(change)
    guard let movie else { return }
    let left = try services.library.row(first.film.id)
    if entries.count == 1, left?.isSeen == true, try services.library.record(first.film.id)?.viewings.isEmpty == true {
      session.console.remark("If you never saw it, `movies forget \(first.film.id)` takes it out of your collection.")
    }
    await session.fetchPosters(of: [movie])
  }

  static let diaryRemove: Self = Command(
    "diary remove", "Remove a viewing, or many.",
    details: """
      \(viewingForms) What the viewing caused goes with it: the film's rating, its being seen and liked, and its leaving \
      the wishlist. What the film had before stays.
      """,
    arguments: [.viewing],
    examples: ["diary remove 1", "diary remove last", "diary tag:test | movies diary remove -"]
  ) { call, session in
    let entries = try await session.viewings(call[0])
    guard !entries.isEmpty else {
      return try session.report(Change(isChanged: false, summary: "There were no viewings to remove"))
    }
    try await session.report(session.services.diary.remove(entries))
  }

  private static let viewingForms: String = """
    ID is a viewing's number, last for the one logged last, or - for the lines of `movies diary` on standard input. \
    For a film with several viewings, a terminal asks which. If a title is a number, add its year.
    """
}
