import MovieSwiftCore
import Platform
import TerminalKit

/// A dialog that asks for one line.
struct Prompt: Equatable, Sendable {
  enum Purpose: Equatable, Sendable {
    case rating([Film])
    case viewingRating(Viewing, of: Film)
    case position([Film], on: ListInfo)
    case newList([Film])
    case listName(ListInfo)
    case tagName(String)
    case ownFilm
    /// A film that TMDB can't be asked about now.
    case unmatchedFilm
    case copy([Film])
    case borrower(Copy, of: Film)

    var isRating: Bool {
      switch self {
      case .rating, .viewingRating: true
      default: false
      }
    }
  }

  let purpose: Purpose
  var field: TextField

  init(_ purpose: Purpose, text: String = "") {
    self.purpose = purpose
    field = TextField(text)
  }

  var title: String {
    switch purpose {
    case .rating(let films): "Stars for \(films.label)"
    case .viewingRating(_, let film): "Stars for this viewing of \(film.label)"
    case .position(let films, _): "Send \(films.label) to place"
    case .newList: "New list"
    case .listName(let list): "Rename \(list.label)"
    case .tagName(let tag): "Rename #\(tag)"
    case .ownFilm: "Add your own film"
    case .unmatchedFilm: "Keep a film by its title"
    case .copy(let films): "Add a copy of \(films.label)"
    case .borrower(_, let film): "Lend \(film.label) to"
    }
  }

  var advice: String {
    switch purpose {
    case .rating, .viewingRating: "0.5 to 5, or none. ← → change it by a half."
    case .position: "1 is the top."
    case .newList(let films): films.isEmpty ? "Its name." : "It starts with \(films.label)."
    case .listName: "Smart lists that name it follow."
    case .tagName: "Another tag's name merges the two."
    case .ownFilm: "Its title and year, as in Home Movie (2020)."
    case .unmatchedFilm: "It is not matched yet. Its year helps to match it later, as in Aftersun (2022)."
    case .copy: "Its format and place, as in blu-ray, Attic."
    case .borrower: "A name, and until when: Sam, 2 weeks."
    }
  }

  /// The job that Enter queues.
  var job: Job.Kind {
    switch purpose {
    case .rating(let films): .rate(films, stars: field.text)
    case .viewingRating(let viewing, let film): .rateViewing(viewing, of: film, stars: field.text)
    case .position(let films, let list): .send(films, on: list, to: field.text)
    case .newList(let films): .create(list: field.text, with: films)
    case .listName(let list): .rename(list, to: field.text)
    case .tagName(let tag): .renameTag(tag, to: field.text)
    case .ownFilm, .unmatchedFilm: .nameFilm(field.text)
    case .copy(let films): .own(films, as: field.text)
    case .borrower(let copy, _): .lend(copy, to: field.text)
    }
  }
}

extension BrowserState {
  mutating func ask(_ purpose: Prompt.Purpose, text: String = "") { overlay = .prompt(Prompt(purpose, text: text)) }

  mutating func press(_ key: Key, in prompt: Prompt) {
    var prompt = prompt
    switch (key, prompt.purpose) {
    case (.escape, _): overlay = nil
    case (.enter, _):
      overlay = nil
      if case .position(let films, _) = prompt.purpose { stepOff(films) }
      enqueue(prompt.job, from: .prompt(prompt))
    case _ where prompt.purpose.isRating:
      prompt.field.press(forStars: key)
      overlay = .prompt(prompt)
    default:
      prompt.field.press(key)
      overlay = .prompt(prompt)
      report(refusalIn: prompt.field)
    }
  }

  mutating func report(refusalIn field: TextField) {
    guard field.hasRefusedText else { return }
    status = Status(text: "That did not go in: a field holds \(TextField.mostBytes.grouped) bytes.", isError: true)
  }
}

extension TextField {
  /// Handles a key in a rating field. Left and right change it by half a star, or set three stars if it has none.
  mutating func press(forStars key: Key) {
    guard key == .left || key == .right else { return press(key) }
    let threeStars = 6
    let step = key == .right ? 1 : -1
    let halves = (try? Rating.typed(text)).map { old in min(10, old.halves + step) } ?? threeStars
    replace(with: Rating(halves: halves)?.description ?? "")
  }
}
