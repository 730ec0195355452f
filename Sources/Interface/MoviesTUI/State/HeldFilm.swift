import MovieSwiftCore
import Platform
import TerminalKit

/// A film that the user is moving within a list. Nothing is saved until it is dropped, so the move is one undo step.
struct HeldFilm: Equatable, Sendable {
  let film: Film
  let list: ListInfo
  /// The row that the film returns to if the move is cancelled.
  var origin: Int
}

extension BrowserState {
  var heldFilm: HeldFilm? { if case .heldFilm(let heldFilm) = overlay { heldFilm } else { nil } }

  mutating func pickUp() {
    guard let list = page.ownList, let film = page.film else { return }
    overlay = .heldFilm(HeldFilm(film: film, list: list, origin: page.cursor))
  }

  mutating func askPosition(startingWith digit: String = "") {
    if let list = page.ownList { ask(.position(targets, on: list), text: digit) }
  }

  mutating func press(_ key: Key, in held: HeldFilm) {
    let geometry = Geometry(self)
    switch key {
    case .enter, .character(" "), .character("M"):
      overlay = nil
      if page.cursor != held.origin { enqueue(.send([held.film], on: held.list, to: String(page.cursor + 1))) }
    case .escape:
      page.moveFilm(to: held.origin)
      overlay = nil
    case .character(let digit) where ("1"..."9").contains(digit):
      page.moveFilm(to: held.origin)
      askPosition(startingWith: String(digit))
    case .down, .character("j"), .character("J"): page.moveFilm(to: page.cursor + geometry.across)
    case .up, .character("k"), .character("K"): page.moveFilm(to: page.cursor - geometry.across)
    case .right, .character("l"): page.moveFilm(to: page.cursor + 1)
    case .left, .character("h"): page.moveFilm(to: page.cursor - 1)
    case .pageDown, .control("d"): page.moveFilm(to: page.cursor + geometry.across * geometry.down)
    case .pageUp, .control("u"): page.moveFilm(to: page.cursor - geometry.across * geometry.down)
    case .home, .character("g"): page.moveFilm(to: 0)
    case .end, .character("G"): page.moveFilm(to: page.count)
    case .wheel(let step, _, _): page.moveFilm(to: page.cursor + step * geometry.across)
    default: break
    }
  }

  /// Moves the held film back to `row` after a reload, which put it in its saved place.
  mutating func resumeHolding(at row: Int) {
    guard var held = heldFilm else { return }
    guard page.film?.id == held.film.id, page.source.list?.id == held.list.id else {
      overlay = nil
      return
    }
    held.origin = page.cursor
    overlay = .heldFilm(held)
    page.moveFilm(to: row)
  }

  /// Moves the cursor past the `films` being sent elsewhere, so that the user can rank a list from the top down.
  mutating func stepOff(_ films: [Film]) {
    let leaving = Set(films.map(\.id))
    let next = (page.cursor..<max(page.cursor, page.count)).first { index in
      page.row(index).map { row in !leaving.contains(row.id) } ?? false
    }
    page.cursor = next ?? page.cursor
  }
}

extension Page {
  /// Moves the film under the cursor to `row`, and the cursor with it.
  fileprivate mutating func moveFilm(to row: Int) {
    guard let film = content.value?.films[safe: cursor] else { return }
    let row = row.clamped(to: 0...localCount - 1)
    content.value?.films.remove(at: cursor)
    content.value?.films.insert(film, at: row)
    cursor = row
  }
}
