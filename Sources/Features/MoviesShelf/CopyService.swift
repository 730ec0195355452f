import MovieSwiftCore
import Platform

/// Adds, edits, lends and removes the copies that the user owns.
package struct CopyService: Sendable {
  private let library: Library
  private let store: LibraryStore
  private let clock: WallClock

  package init(library: Library, store: LibraryStore, clock: WallClock) {
    self.library = library
    self.store = store
    self.clock = clock
  }

  /// Adds a new copy of each film, even of one that has copies already.
  package func own(_ films: [Film], as details: Copy.Details) async throws -> (change: Change, ids: [Copy.ID]) {
    let films = films.uniqued(by: \.id)
    let summary = "Added \(films.count == 1 ? details.name(with: "a") : "copies") of \(films.label)"
    let today = clock.today
    let ids = try await store.transaction { library, dispatch in
      var ids = try library.freshIDs()
      let copies = try films.map { typed in
        // Another process may have linked a local film meanwhile.
        let film = try library.record(library.currentID(for: typed.id))?.film ?? typed
        let uid = String(hiddenIDFrom: UUID.fresh().uuidString)
        return (Copy(id: ids.nextCopy(), uid: uid, film: film.id, added: today, details: details), film)
      }
      try dispatch(.group(copies.map { copy, film in .addCopy(copy, of: film) }, summary: summary))
      return copies.map(\.0.id)
    }
    let count = try films.count == 1 ? library.copies(of: films[0].id).count : 0
    let total = count > 1 ? ". You now have \(count)" : ""
    return (Change(isChanged: true, summary: summary + total, films: films.map(\.id)), ids)
  }

  package func copy(_ typed: String) throws -> Copy {
    guard let copy = try typed.trimmed.digits.flatMap(library.copy) else { throw Problem.noCopy(typed) }
    return copy
  }

  package func edit(_ copy: Copy, to details: Copy.Details) async throws -> Change {
    try await change(copy, to: details, "Edited \(try name(of: copy))")
  }

  package func remove(_ copy: Copy) async throws -> Change {
    let summary = "Removed \(try name(of: copy))"
    return try await store.commit([.removeCopy(copy.id)], summary, films: [copy.film])
  }

  /// Returns the copies to lend, or with `areLent` to return. A file can be lent only if the film has no disc.
  package func candidates(of film: Film, areLent: Bool) throws -> [ShelvedCopy] {
    let all = try library.copies(of: film.id)
    let fitting = all.filter { ($0.copy.details.loan != nil) == areLent }
    guard !all.isEmpty else {
      throw Problem(.notFound, "You have no copy of \(film.label).", "Add one with `movies own \(film.id)`.")
    }
    if areLent { return fitting }
    let isDisc = { (shelved: ShelvedCopy) in shelved.copy.details.format != Copy.fileFormat }
    guard let lendable = (all.contains(where: isDisc) ? fitting.filter(isDisc) : fitting).nonEmpty else {
      let borrowers = all.compactMap(\.copy.details.loan?.borrower).uniqued().listed()
      throw Problem(.badInput, "\(film.label) is lent to \(borrowers).", "Run `movies return \(film.id)` first.")
    }
    return lendable
  }

  package func lend(_ copy: Copy, to borrower: String, due: CalendarDate?) async throws -> Change {
    try await lend([copy], to: borrower, due: due)
  }

  /// Lends the copies in one step. A past day is kept, since a loan may be noted late, but the summary points it out.
  package func lend(_ copies: [Copy], to borrower: String, due: CalendarDate?) async throws -> Change {
    guard let borrower = borrower.trimmed.nonEmpty else {
      throw Problem(.badInput, "A loan needs a borrower.", "Give their name.")
    }
    let actions = copies.map { copy -> MoviesAction in
      var details = copy.details
      details.loan = Copy.Loan(to: borrower, since: clock.today, due: due)
      return .editCopy(copy.id, from: copy.details, to: details)
    }
    let films = try copies.compactMap { try library.record($0.film)?.film }
    let what = copies.count == 1 ? try name(of: copies[0]) : "copies of \(films.label)"
    let summary = "Lent \(what) to \(borrower)" + (due.map { " until \($0)" } ?? "")
    var change = try await store.commit(actions, summary, films: copies.map(\.film))
    if let due, due < clock.today { change.summary += ". That day is past, so the loan is overdue already" }
    return change
  }

  package func takeBack(_ copy: Copy) async throws -> Change {
    var details = copy.details
    let borrower = details.loan.take()?.borrower ?? ""
    return try await change(copy, to: details, "Got \(try name(of: copy)) back from \(borrower)")
  }

  private func change(_ copy: Copy, to details: Copy.Details, _ summary: String) async throws -> Change {
    try await store.commit([.editCopy(copy.id, from: copy.details, to: details)], summary, films: [copy.film])
  }

  private func name(of copy: Copy) throws -> String {
    "\(copy.details.name(with: "the")) of \(try library.record(copy.film)?.film.label ?? copy.film.description)"
  }
}

extension Copy.Details {
  /// Names the copy in a phrase such as "a dvd copy".
  fileprivate func name(with article: String) -> String {
    [article, format, "copy"].compactMap { $0 }.joined(separator: " ")
  }
}

extension CalendarDate {
  /// Parses the day on which a loan ends: a date, "tomorrow", or a period such as "2 weeks".
  package static func due(_ typed: String, today: CalendarDate) throws(Problem) -> CalendarDate {
    let words = typed.lowercased().split(separator: " ").filter { $0 != "in" }
    let units = ["day": 1, "week": 7, "month": 30].first { unit, _ in words.last?.hasPrefix(unit) == true }
    if words == ["tomorrow"] { return today.adding(days: 1) }
    if words.count == 2, let units, let count = words[0] == "a" ? 1 : words[0].digits, count <= 1_000 {
      return today.adding(days: count * units.value)
    }
    guard let day = CalendarDate(typed.trimmed), day.day != nil else {
      throw Problem(
        .badInput, "“\(typed)” is no day for it to be back.", "Give one as in 2027-03-01, tomorrow or \"2 weeks\".")
    }
    return day
  }
}
