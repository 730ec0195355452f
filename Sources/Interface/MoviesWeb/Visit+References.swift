import MovieSwiftCore
import MoviesServices
import Platform

/// A form may wait for days, and a restore can give a number to another film or viewing meanwhile. So a form names a
/// local film or a viewing by its number, a slash and its hidden id, and the hidden id decides.
extension Visit {
  func reference(to film: MovieID) -> String {
    film.tmdbID == nil ? reference(film.description, number: film.number) : film.description
  }

  func reference(toViewing id: Viewing.ID) -> String { reference(String(id), number: id) }

  /// Whether the field names a film by an id, and not by its title.
  func hasFilmID(in name: String) -> Bool { MovieID(parts(of: name).handle) != nil }

  /// A film's id, as this library knows the film now.
  func filmID(in name: String) throws -> MovieID {
    let (handle, hiddenID) = parts(of: name)
    guard let named = MovieID(handle), named.isInRange else {
      throw Problem(.notFound, "No film has that id.", "Search for it by its title.")
    }
    guard let hiddenID else { return try library.currentID(for: named) }
    guard let id = try library.identities.film(for: .own(hiddenID)) else {
      throw Problem(.notFound, "That film of your own is not in the collection any more.", "Search for its title.")
    }
    return try library.currentID(for: id)
  }

  /// Returns nil for a viewing that is not in the diary any more.
  func diaryEntry(in name: String) throws -> DiaryEntry? {
    let (handle, hiddenID) = parts(of: name)
    let number = try hiddenID.map { try library.identities.viewing(withHiddenID: $0).map(String.init) } ?? handle
    do {
      return try number.map(services.finder.diaryEntry)
    } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  private func reference(_ handle: String, number: Int) -> String {
    handle + ((try? library.identities.hiddenID(of: number)).map { "/" + $0 } ?? "")
  }

  private func parts(of name: String) -> (handle: String, hiddenID: String?) {
    let parts = (self[name] ?? "").split(separator: "/", maxSplits: 1).map(String.init)
    return (parts.first ?? "", parts[safe: 1])
  }
}
