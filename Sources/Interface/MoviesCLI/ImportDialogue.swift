import MovieSwiftCore
import MoviesReaders
import MoviesServices
import MoviesViews
import Platform
import TerminalKit

/// Reads a file, and on a terminal shows how and lets the user correct that, before anything is looked up or changed.
struct ImportDialogue {
  private let session: Session
  private var options: ImportOptions
  private var book: AnswerBook?
  /// The signatures of the readings that the user has accepted.
  private var accepted: Set<String> = []

  private var console: Console { session.console }

  init(_ session: Session, options: ImportOptions) throws {
    self.session = session
    self.options = options
    do {
      book = try AnswerBook(in: session.locations.importAnswers)
    } catch {
      session.console.remark("\(Problem(error).description) Going on without it.", .warning)
    }
    self.options.remembered = book?.answers ?? [:]
    self.options.isAttended = session.console.isInteractive
    self.options.today = CalendarDate(session.world.now())
  }

  mutating func read(_ typed: String) throws -> Reading {
    let path = typed == "-" ? "/dev/stdin" : typed
    let input = try ImportInput(path: path)
    // Standard input may be the file, and can then answer nothing.
    if path == "/dev/stdin" { options.isAttended = false }
    while true {
      guard let file = try read(input) else { continue }
      let readings = file.tables.filter(\.isHandMade)
      guard let open = readings.first(where: needsAcceptance) else {
        for reading in readings where !accepted.contains(reading.signature) { tell(of: reading) }
        return file
      }
      try ask(about: open)
    }
  }

  /// The import is made, so a failure here is only a warning.
  mutating func rememberAnswers(of file: Reading) {
    let answered = file.tables.filter { reading in
      let isAnswered =
        !reading.answers.columns.isEmpty || reading.answers.scale != nil || reading.answers.dateOrder != nil
      return reading.isHandMade && (isAnswered || accepted.contains(reading.signature))
    }
    do { try book?.remember(answered) } catch {
      console.remark("Your answers about its columns were not kept. \(Problem(error).cause)", .warning)
    }
  }

  /// Nil where it asked for a flag's value instead.
  private mutating func read(_ input: ImportInput) throws -> Reading? {
    do {
      return try Reading(input, options: options)
    } catch let problem as Problem {
      guard options.isAttended, case .needsFlag(let flag, let choices) = problem.detail else { throw problem }
      guard let index = console.pick(problem.cause, among: choices.map { words(for: $0, in: input) }) else {
        throw problem
      }
      switch ImportOptions.Flag(rawValue: flag) {
      case .list: options.list = choices[index]
      case .dateOrder: options.dateOrder = DateOrder(rawValue: choices[index])
      case .encoding: options.encoding = choices[index]
      case .profile: options.profile = choices[index]
      default: throw problem
      }
      return nil
    }
  }

  /// An encoding comes with a line of the file as it reads in that one.
  private func words(for choice: String, in input: ImportInput) -> String {
    guard let encoding = TextEncoding.usual.first(where: { $0.name == choice }) else {
      return Self.words[choice] ?? choice
    }
    return "\(encoding.usedFor) (\(choice))" + (input.sampleLine(in: choice).map { ": \($0.prefix(36))" } ?? "")
  }

  private static let words: [String: String] = [
    "dmy": "The day comes first", "mdy": "The month comes first", "seen": "Films that I have seen",
    "wishlist": "Films that I want to see", "liked": "Films that I like",
  ]

  /// --yes accepts a reading, but no guess. A dry run does nothing that would need accepting.
  private func needsAcceptance(_ reading: TableReading) -> Bool {
    guard options.isAttended, !accepted.contains(reading.signature) else { return false }
    if !reading.doubts.isEmpty || options.corrections[reading.signature] != nil { return true }
    return !reading.isFamiliar && !reading.samples.isEmpty && !session.flags.has(.yes) && !session.flags.has(.dryRun)
  }

  private func tell(of reading: TableReading) {
    switch console.format {
    case .page: console.remark(reading.page(width: console.width) + [Line()])
    case .records: console.remark(reading.sentence)
    case .json: break
    }
  }

  private mutating func ask(about reading: TableReading) throws {
    console.remark(reading.page(width: console.width) + [Line()])
    while let answer = console.ask("Enter accepts this. Or correct it, as in 2=year or scale=10; q stops: ") {
      if ["", "y", "yes"].contains(answer) {
        accepted.insert(reading.signature)
        return console.remark([Line()])
      }
      if ["q", "n", "no"].contains(answer) { break }
      do {
        try correct(reading, by: answer)
        return console.remark([Line()])
      } catch {
        console.remark(error.description, .warning)
      }
    }
    throw Problem.stopped
  }

  private mutating func correct(_ reading: TableReading, by answer: String) throws(Problem) {
    // What was proposed stays, or one correction of a table with no header would drop all its other columns.
    var answers = reading.answers
    if let top = answer.filter({ !$0.isWhitespace }).removingPrefix("scale=") {
      guard let top = top.digits, (2...1_000).contains(top) else {
        throw Problem(.badInput, "That is no scale.", "Give its highest mark, as in scale=20.")
      }
      answers.scale = Double(top)
    } else {
      let flag = try ColumnFlag(answer)
      guard let index = flag.index(among: reading.columns.map(\.header)) else {
        throw Problem(
          .badInput, "There is no such column.", "Give its header, or a number up to \(reading.columns.count).")
      }
      answers.set(flag.meaning, forColumn: index)
    }
    options.corrections[reading.signature] = answers
  }
}
