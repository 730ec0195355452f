import MovieSwiftCore
import MoviesCollection
import MoviesServices
import Platform

/// Saves what was typed into the browser's forms.
extension Services {
  func save(_ form: DiaryForm) async throws -> Change {
    var draft = try form.draft(today: clock.today, known: form.hasNames ? knownNames() : FormFacts())
    let unchanged = Change(isChanged: false, summary: "Nothing changed")
    switch form.subject {
    case .newViewing(let films):
      if draft.isRewatch == nil, films.count == 1, let day = try form.day(today: clock.today) {
        draft.isRewatch = try diary.wasSeen(films[0].id, before: day)
      }
      return try await diary.watch(withIMDbIDs(films), draft).change
    case .viewing(let viewing, _):
      let entry = try finder.diaryEntry(String(viewing.id))
      draft.note = draft.note.map { typed in form.note(typed, keepingChangesIn: entry.viewing.note) }
      return try await diary.edit(entry, draft)
    case .note(let film):
      guard let typed = draft.note else { return unchanged }
      return try await diary.setNote(
        form.note(typed, keepingChangesIn: library.record(film.id)?.note), on: withIMDbIDs([film])[0])
    case .blurb(let film, let list):
      guard let typed = draft.note else { return unchanged }
      let stored = try library.entry(for: film.id, on: list.id)?.note
      return try await lists.setNote(form.note(typed, keepingChangesIn: stored), on: film, in: list)
    }
  }

  /// Returns the tags and people that the diary's form completes. A kept friend is likely company too.
  func knownNames() throws -> FormFacts {
    let people = try library.companions().map(\.name) + library.friendNames()
    return FormFacts(tags: try diary.tags().map(\.name), company: people.uniqued(by: Folding.caseless))
  }

  func submit(_ form: ShortForm, home: String?) async throws -> Change {
    switch form.purpose {
    case .ownFilm(let film):
      // The film is read again, so that a title which another process has corrected since stays so.
      return try await diary.edit(withIMDbIDs([film])[0], form.ownFilmEdit(home: home))
    case .newGoal:
      let draft = try form.goalDraft()
      if let taken = try library.findGoal(named: draft.name) {
        throw Problem(
          .badInput, "You already have a goal named “\(taken.name)”.", "Give another name, or change it with E.")
      }
      return try await goals.add(draft)
    case .goal: return try await goals.add(form.goalDraft())
    }
  }
}
