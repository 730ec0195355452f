import MovieSwiftCore
import MoviesCollection
import MoviesServices
import MoviesSite
import Platform
import ServerKit

/// An edit changes only the fields that its user changed. Where something else has changed one of those since the page
/// was made, nothing is saved, and the user sees both.
extension Visit {
  func editPage(of entry: DiaryEntry, showing form: ViewingForm? = nil, fault: HTML? = nil, status: Int = 200) throws
    -> WebResponse
  {
    let stored = ViewingForm(entry)
    let body = templates["edit"]([
      "header": try formHeader(of: entry.film, named: ""), "id": reference(toViewing: entry.viewing.id),
      "film": reference(to: entry.film.id),
      "was": stored.fingerprint, "isFresh": form == nil ? "yes" : "", "fault": fault,
      "controls": try controls(of: form ?? stored),
    ])
    return try page("Edit \(entry.film.title)", under: .diary, status: status, body)
  }

  func saveEdit() async throws -> WebResponse {
    let (posted, was) = (ViewingForm(posted: fields), try required("was"))
    guard let entry = try diaryEntry(in: "id") else {
      let film = try (try? filmID(in: "film")).flatMap(library.row)
      let fault = "That viewing has been removed meanwhile. Save this to log it again."
      return try logPage(of: film, named: required("film"), posted, fault: fault, status: 409)
    }
    let stored = ViewingForm(entry)
    let mine = posted.fields(changedSince: was)
    let merged = stored.taking(mine, from: posted)
    let clashes = stored.fields(changedSince: was).filter { mine.contains($0) && posted[$0] != stored[$0] }
    guard clashes.isEmpty else {
      let values = clashes.map {
        templates["clash"](["field": $0 == .note ? "review" : $0.rawValue, "value": stored[$0].nonEmpty ?? "nothing"])
      }
      return try editPage(of: entry, showing: merged, fault: templates["clashes"](["values": values]), status: 409)
    }
    do {
      let change = try await diary(expecting: entry).edit(entry, posted.draft(of: mine, latestDay: latestDay))
      return try .redirect(to: address(.film(entry.film.id), after: change))
    } catch let problem as Problem {
      // The viewing changed in the moment since it was read, so the two must be compared again.
      if problem.detail == .writeConflict { return try await saveEdit() }
      return try editPage(of: entry, showing: merged, fault: problem.description.html, status: problem.status)
    }
  }

  func removeViewing() async throws -> WebResponse {
    guard let entry = try diaryEntry(in: "id") else { return .redirect(to: Tab.diary.address) }
    guard ViewingForm(entry).fingerprint == self["was"] else {
      let fault = "This viewing was changed meanwhile, so it has not been removed. Here it is as it stands."
      return try editPage(of: entry, fault: fault.html, status: 409)
    }
    let change = try await diary(expecting: entry).remove([entry])
    return try .redirect(to: address(Tab.diary.address, after: change))
  }

  /// Gives a viewing that had no stars its rating, or with `skip` stops asking for one.
  func rateViewing() async throws -> WebResponse {
    guard let entry = try diaryEntry(in: "id") else { return .redirect(to: .home) }
    guard self["skip"] == nil, let rating = try Rating.typed(required("rating")) else {
      try await services.dismissViewingToRate(entry.viewing.id)
      return .redirect(to: .home)
    }
    guard entry.viewing.rating.agrees(with: rating) else {
      let fault = "This viewing has been rated meanwhile, so your stars were not saved."
      return try editPage(of: entry, fault: fault.html, status: 409)
    }
    var draft = ViewingDraft()
    draft.rating = rating
    return try await .redirect(to: address(.home, after: diary(expecting: entry).edit(entry, draft)))
  }

  /// A diary that refuses a change unless the viewing is still as it was read.
  private func diary(expecting entry: DiaryEntry) -> DiaryService {
    var diary = services.diary
    diary.hook = { _, patch in
      let before = patch.before.records.values.flatMap(\.viewings).first { $0.id == entry.viewing.id }
      if let before, ViewingForm(entry.with(before)) != ViewingForm(entry) { throw Problem.writeConflict }
    }
    return diary
  }
}

extension ViewingForm {
  fileprivate init(_ entry: DiaryEntry) { self.init(entry.viewing, isLiked: entry.film.isLiked) }
}
