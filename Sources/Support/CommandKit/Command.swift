/// A command, declared once. The parser, help, completions and manual all read this value, so they agree.
package struct Command<Context>: Sendable {
  package typealias Body = @Sendable (Invocation, Context) async throws -> Void

  /// The words that choose the command, such as "list add". It is empty for the root command.
  package let name: String
  /// A one-word name that the command had before. It still works, but only the manual mentions it.
  package let olderName: String?
  package let summary: String
  package let details: String?
  package let arguments: [Argument]
  package let options: [Option]
  /// Example command lines, each without the program's name.
  package let examples: [String]
  package let run: Body

  package init(
    _ name: String, olderName: String? = nil, _ summary: String, details: String? = nil, arguments: [Argument] = [],
    options: [Option] = [], examples: [String] = [], run: @escaping Body
  ) {
    self.name = name
    self.olderName = olderName
    self.summary = summary
    self.details = details
    self.arguments = arguments
    self.options = options
    self.examples = examples
    self.run = run
  }

  var words: [String] { name.split(separator: " ").map(String.init) }

  package var usage: String { (words + arguments.map(\.usage)).joined(separator: " ") }
}

/// What a shell can offer for a value.
package enum Completion: Sendable, Equatable {
  case nothing
  case files
  /// The parser accepts only these values.
  case oneOf([String])
  /// The program looks the values up when asked. The string names their kind.
  case lookUp(String)
}

package struct Argument: Sendable {
  package let name: String
  package let isRequired: Bool
  package let repeats: Bool
  /// Whether the argument takes all the words that the command's other arguments leave, joined into one value.
  package let joinsWords: Bool
  package let completion: Completion

  package init(
    _ name: String, required: Bool = true, repeats: Bool = false, joinsWords: Bool = false,
    _ completion: Completion = .nothing
  ) {
    self.name = name
    self.isRequired = required
    self.repeats = repeats
    self.joinsWords = joinsWords
    self.completion = completion
  }

  var usage: String {
    var text = name + (repeats ? "…" : "")
    if case .oneOf(let choices) = completion, choices.count <= 3 { text = choices.joined(separator: "|") }
    return isRequired ? text : "[\(text)]"
  }
}

package struct Option: Sendable {
  /// The long name, without its dashes.
  package let name: String
  /// A long name that the flag had before. It still works, but only the manual mentions it.
  package let olderName: String?
  package let short: Character?
  /// The value's name in the help, or nil for a flag that takes no value.
  package let valueName: String?
  package let summary: String
  package let completion: Completion
  /// Whether another command has taken over the flag's job. It still works, but only the manual mentions it.
  package let isSuperseded: Bool

  package init(
    _ name: String, olderName: String? = nil, short: Character? = nil, value: String? = nil, _ summary: String,
    _ completion: Completion = .nothing, isSuperseded: Bool = false
  ) {
    self.name = name
    self.olderName = olderName
    self.isSuperseded = isSuperseded
    self.short = short
    self.valueName = value
    self.summary = summary
    self.completion = completion
  }

  package var usage: String { (short.map { "-\($0), " } ?? "") + "--\(name)" + (valueName.map { " \($0)" } ?? "") }

  package static let help: Option = Option("help", short: "h", "Show help.")
  package static let version: Option = Option("version", "Show the version.")
}

/// A program's commands and common flags, with the text that its help and manual need.
package struct Program<Context>: Sendable {
  package let name: String
  package let summary: String
  package let groups: [(title: String, commands: [Command<Context>])]
  /// The few commands that the first help page shows.
  package let highlights: [(title: String, commands: [Command<Context>])]
  /// For words that are no command, such as "log" or "list new", the commands that people mean by them.
  package let synonyms: [String: [String]]
  /// The command that runs when none is named.
  package let root: Command<Context>
  /// Flags that every command takes, before or after its name.
  package let options: [Option]
  package let notice: String

  package init(
    name: String, summary: String, groups: [(title: String, commands: [Command<Context>])],
    highlights: [(title: String, commands: [Command<Context>])], synonyms: [String: [String]], root: Command<Context>,
    options: [Option], notice: String
  ) {
    self.name = name
    self.summary = summary
    self.groups = groups
    self.highlights = highlights
    self.synonyms = synonyms
    self.root = root
    self.options = options + [.help, .version]
    self.notice = notice
  }

  package var commands: [Command<Context>] { groups.flatMap(\.commands) }

  /// Returns the words that can follow `words` in a command's name.
  func nextWords(after words: [String]) -> [String] {
    var found: [String] = []
    for name in commands.map(\.words) where name.count > words.count && name.starts(with: words) {
      if !found.contains(name[words.count]) { found.append(name[words.count]) }
    }
    return found
  }
}
