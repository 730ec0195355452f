import MovieSwiftCore
import Platform
import TerminalKit

/// A film that has been picked up. It moves only on the screen until it is dropped, which is one step for undo.
struct HeldFilm: Equatable, Sendable {
  let film: Film
  let list: ListInfo
  /// The row that it goes back to.
  var origin: Int
}

extension BrowserState {
  var carry: HeldFilm? { if case .carry(let carry) = overlay { carry } else { nil } }

  mutating func pickUp() {
    guard let list = page.ownList, let film = page.film else { return }
    overlay = .carry(HeldFilm(film: film, list: list, origin: page.cursor))
  }

  mutating func askPosition(startingWith digit: String = "") {
    if let list = page.ownList { ask(.position(targets, on: list), text: digit) }
  }

  mutating func press(_ key: Key, in carry: HeldFilm) {
    let geometry = Geometry(self)
    switch key {
    case .enter, .character(" "), .character("M"):
      overlay = nil
      if page.cursor != carry.origin { enqueue(.send([carry.film], on: carry.list, to: String(page.cursor + 1))) }
    case .escape:
      page.moveFilm(to: carry.origin)
      overlay = nil
    case .character(let digit) where ("1"..."9").contains(digit):
      page.moveFilm(to: carry.origin)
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

  /// After the rows were read again, the film is in its saved place. It goes back into the user's hand, at `row`.
  mutating func resumeCarrying(at row: Int) {
    guard var carry else { return }
    guard page.film?.id == carry.film.id, page.source.list?.id == carry.list.id else {
      overlay = nil
      return
    }
    carry.origin = page.cursor
    overlay = .carry(carry)
    page.moveFilm(to: row)
  }

  /// Goes on to the next film rather than follow those that are sent away, so that a list can be ranked from the top.
  mutating func stepOff(_ films: [Film]) {
    let leaving = Set(films.map(\.id))
    let next = (page.cursor..<max(page.cursor, page.count)).first { index in
      page.row(index).map { row in !leaving.contains(row.id) } ?? false
    }
    page.cursor = next ?? page.cursor
  }
}

extension Page {
  /// Takes the film under the cursor, and the cursor with it.
  fileprivate mutating func moveFilm(to row: Int) {
    guard let film = content.value?.films[safe: cursor] else { return }
    let row = row.clamped(to: 0...localCount - 1)
    content.value?.films.remove(at: cursor)
    content.value?.films.insert(film, at: row)
    cursor = row
  }
}
