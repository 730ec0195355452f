import CommandKit
import MovieSwiftCore
import MoviesCatalog
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  private static let role: Option = Option(
    "role", value: "ROLE", "Only as director, actor, writer, or in any other job.", .roles)
  private static let unseen: Option = Option("unseen", "Only the films that you have yet to see.")

  static let person: Self = Command(
    "person", "Show a person's life and films, and how many you have seen.",
    details: """
      The count follows --role. Appearing as oneself does not count; --role self lists those films. A director's page \
      also has your own films by that name, and needs no TMDB if only those know them.
      """,
    arguments: [Argument("NAME", repeats: true, .people)],
    options: [role, unseen, .limit],
    examples: ["person Stanley Kubrick", "person Stanley Kubrick --role director --unseen", "person person:240"]
  ) { call, session in
    let (limit, console) = (try call.limit(), session.console)
    let profile: PersonProfile
    switch try await session.page(ofPersonNamed: call.text, role: call[role]) {
    case .atTMDB(let theirs): profile = theirs
    case .ownDirector(let director):
      return try session.show(director, role: call[role], onlyUnseen: call.has(unseen), limit: limit)
    }
    let listed = call.has(unseen) ? profile.work.filter { !$0.isSeen } : profile.films
    let (biography, films) = (profile.biography, Array(listed.prefix(limit ?? .max)))
    let size = session.posterSize.map { TerminalSize.poster(columns: min($0.columns, 20)) }
    let portrait = try await session.picture(biography.person.portraitPath, title: biography.person.name, size: size)
    try console.show(
      json: {
        biography.person.json.adding([
          "biography": biography.text, "born": biography.born, "died": biography.died,
          "birthplace": biography.birthplace,
          "followed": profile.isFollowed, "count": profile.progress.count, "seen": profile.progress.seen,
          "role": profile.role, "roles": profile.roles,
          "films": try session.library.summaries(of: films).map { $0.json.adding(["roles": $0.row.remark]) },
        ])
      },
      records: { films.map(\.record) },
      page: {
        Layout.stack([
          illustrated(portrait, width: console.width) { personHeader(profile, width: $0) },
          filmListing(films, remarks: "Role", width: console.width),
        ])
      })
    if console.format == .records {
      console.remark("\(biography.person.name): \(profile.countSeen).")
    }
    if let role = profile.role, profile.films.isEmpty {
      let others = profile.roles.nonEmpty.map { " Try --role \($0.listed(with: "or"))." } ?? ""
      console.remark("TMDB has no film with \(biography.person.name) as \(role).\(others)")
    } else if films.isEmpty, !profile.work.isEmpty {
      console.remark("You have seen them all.")
    }
  }

  static let follow: Self = Command(
    "follow", "Follow a person, or show your fan club's coming films.",
    arguments: [Argument("NAME", required: false, repeats: true, .people)],
    examples: ["follow Greta Gerwig", "follow"]
  ) { call, session in
    let people = try session.services.people
    guard call.arguments.isEmpty else {
      let person = try await session.pickingPerson { try await people.person(named: call.text) }
      try await session.report(session.services.fanClub.follow(person))
      _ = try? await people.incidental.profile(of: person.id)  // So that their coming films are there offline.
      return
    }
    let club = try await people.fanClub()
    try session.console.show(
      json: { try club.map { $0.person.json.adding(["coming": try session.library.summaries(of: $0.coming)]) } },
      records: { club.map { $0.person.record + [$0.coming.map(\.film.label).joined(separator: ", ")] } },
      page: { fanClubPage(club, width: session.console.width) })
    if club.isEmpty { session.console.remark("You follow nobody yet. Try `movies follow Greta Gerwig`.") }
  }

  static let unfollow: Self = Command(
    "unfollow", "Stop following a person.", arguments: [Argument("NAME", repeats: true, .fanClub)],
    examples: ["unfollow Greta Gerwig"]
  ) { call, session in
    let people = try session.services.people
    try await session.report(
      session.services.fanClub.unfollow(session.pickingPerson { try people.member(named: call.text) }))
  }
}

extension Session {
  fileprivate func page(ofPersonNamed name: String, role: String?) async throws -> NamedPerson {
    let people = try services.people
    if let page = try await people.pageOfOwnDirector(named: name, role: role) { return page }
    do {
      let person = try await pickingPerson { try await people.person(named: name) }
      return .atTMDB(try await people.profile(of: person.id, role: role))
    } catch let problem as Problem where problem.kind == .notFound || problem.detail == .offline {
      guard let directors = try people.ownDirectors(fitting: name).nonEmpty else { throw problem }
      let names = directors.prefix(3).map { "“\($0)”" }.listed(with: "or")
      throw Problem(problem.kind, problem.cause, "For a director of your own films, give the whole name: \(names).")
    }
  }

  fileprivate func show(_ director: OwnDirector, role: String?, onlyUnseen: Bool, limit: Int?) throws {
    let word = role.map { Role(named: $0).word }
    let work = word ?? Role.director.word == Role.director.word ? director.films : []
    let films = Array(work.filter { !onlyUnseen || !$0.isSeen }.prefix(limit ?? .max))
    let progress = ListProgress(work)
    try console.show(
      json: {
        // These are the fields of any person's page, of which only TMDB could fill the rest.
        JSON.object([
          "id": JSON.null, "tmdb_id": JSON.null, "name": director.name, "department": "Directing",
          "known_for": [String](), "biography": JSON.null, "born": JSON.null, "died": JSON.null,
          "birthplace": JSON.null, "followed": false, "count": progress.count, "seen": progress.seen, "role": word,
          "roles": [Role.director.word], "namesakes": director.namesakes,
          "films": try library.summaries(of: films).map { $0.json.adding(["roles": $0.row.remark]) },
        ])
      },
      records: { films.map(\.record) },
      page: {
        Layout.stack([
          ownDirectorHeader(director, width: console.width), filmListing(films, remarks: "Role", width: console.width),
        ])
      })
    if console.format == .records { console.remark("\(director.name): seen \(progress.seen) of \(progress.count).") }
    if films.isEmpty {
      console.remark(
        work.isEmpty ? "Your own films know \(director.name) only as a director." : "You have seen them all.")
    }
    if let namesakes = director.namesakes.nonEmpty {
      let named = namesakes.prefix(5).map { $0.handle + ($0.department.map { " (\($0))" } ?? "") }
      console.remark("At TMDB this name is also \(named.listed()), who may be someone else. An id opens that page.")
    }
  }

  fileprivate func pickingPerson(_ resolve: () async throws -> Person) async throws -> Person {
    do {
      return try await resolve()
    } catch let problem as Problem where console.isInteractive {
      guard case .people(let people) = problem.detail else { throw problem }
      let rows = peopleTable(people, numbered: true).lines(width: console.width)
      guard let index = console.pick(problem.cause, from: rows, count: people.count) else {
        throw Problem(.ambiguous, "Nobody was chosen.", problem.nextStep)
      }
      return people[index]
    }
  }
}
