import Platform

extension Program {
  package struct Parsed {
    /// The command, or nil if the words only start a command's name and help or the version was asked for.
    package let command: Command<Context>?
    package let words: [String]
    package let invocation: Invocation
    /// Whether `help all` was typed.
    package var asksForEveryCommand: Bool = false
  }

  package func parse(_ typed: [String]) throws(UsageError) -> Parsed {
    var (words, rest) = commandWords(in: typed)
    let isHelpCommand = words.isEmpty && rest.first == "help"
    if isHelpCommand { (words, rest) = commandWords(in: rest.dropFirst() + ["--help"]) }
    if isHelpCommand, words.isEmpty, firstWord(in: rest) == "all" {
      let invocation = try read(rest, options: options, words: [])
      return Parsed(command: nil, words: [], invocation: invocation, asksForEveryCommand: true)
    }
    let command = words.isEmpty ? root : commands.first { $0.words == words }
    let takesWords = command?.arguments.isEmpty == false
    if !takesWords, !nextWords(after: words).isEmpty, let word = firstWord(in: rest) {
      throw unknownCommand(word, after: words)
    }
    var invocation = try read(rest, options: options + (command?.options ?? []), words: words)
    if !invocation.has(.help), !invocation.has(.version) {
      guard let command else {
        throw UsageError(
          "`\(name) \(words.joined(separator: " "))` needs a command.",
          "Add \(nextWords(after: words).listed(with: "or")).")
      }
      try check(&invocation.arguments, against: command)
    }
    return Parsed(command: command, words: words, invocation: invocation)
  }

  /// Picks the command's name out from among the flags that may stand before and inside it.
  func commandWords(in typed: [String]) -> (words: [String], rest: [String]) {
    var (words, rest) = ([String](), typed)
    while let index = firstWordIndex(in: rest) {
      if nextWords(after: words).contains(rest[index]) {
        words.append(rest[index])
      } else if words.isEmpty, let renamed = commands.first(where: { $0.olderName == rest[index] }) {
        words = renamed.words
      } else {
        break
      }
      rest.remove(at: index)
    }
    return (words, rest)
  }

  private func firstWord(in typed: [String]) -> String? { firstWordIndex(in: typed).map { typed[$0] } }

  private func firstWordIndex(in typed: [String]) -> Int? {
    var index = 0
    while let word = typed[safe: index], word != "--" {
      guard Self.isFlag(word) else { return index }
      index += takesValue(word, before: typed[safe: index + 1]) ? 2 : 1
    }
    return nil
  }

  /// A flag may take a value in one command and none in another, so a command that is named right after it decides.
  private func takesValue(_ flag: String, before next: String?) -> Bool {
    let spelt = { (options: [Option]) in options.filter { $0.isSpelt(flag) } }
    let named = spelt(commands.filter { $0.name == next }.flatMap(\.options))
    return (named.nonEmpty ?? spelt(options + commands.flatMap(\.options))).contains { $0.valueName != nil }
  }

  /// Whether a word is a flag. A lone dash is not, as it means standard input, and neither is a number such as "-1".
  static func isFlag(_ word: String) -> Bool {
    word.hasPrefix("-") && word.dropFirst().first.map { $0.isLetter || $0 == "-" } == true
  }

  private func read(_ typed: [String], options: [Option], words: [String]) throws(UsageError) -> Invocation {
    var invocation = Invocation()
    var remaining = typed[...]
    while let word = remaining.popFirst(), word != "--" {
      guard Self.isFlag(word) else {
        invocation.arguments.append(word)
        continue
      }
      let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
      guard let option = options.first(where: { $0.isSpelt(parts[0]) }) else {
        let guess = Spelling.nearest(to: String(parts[0].drop { $0 == "-" }), among: options.map(\.name))
        throw UsageError("There is no flag \(parts[0]) here.", guess.map { "Did you mean --\($0)?" } ?? helpHint(words))
      }
      var value = parts[safe: 1]
      if let valueName = option.valueName {
        value = value ?? remaining.popFirst()
        guard value != nil else { throw UsageError("--\(option.name) needs a value.", "Add \(valueName) after it.") }
      } else if value != nil {
        throw UsageError("--\(option.name) takes no value.", "Leave out the = and what follows it.")
      }
      let checked = try Self.checked(value ?? "", option.completion, for: "--\(option.name)")
      invocation.values[option.name, default: []].append(checked)
    }
    invocation.arguments += remaining
    return invocation
  }

  private func check(_ given: inout [String], against command: Command<Context>) throws(UsageError) {
    let usage = "Usage: \(name) \(command.usage)"
    if let missing = command.arguments.dropFirst(given.count).first, missing.isRequired {
      throw UsageError("`\(name) \(command.name)` needs \(missing.name).", usage)
    }
    let surplus = given.count - command.arguments.count
    if surplus > 0, let index = command.arguments.firstIndex(where: \.joinsWords) {
      given[index...index + surplus] = [given[index...index + surplus].joined(separator: " ")]
    }
    if command.arguments.last?.repeats != true, let extra = given[safe: command.arguments.count] {
      throw UsageError("“\(extra)” is one word too many. Put quotes around a name that has spaces.", usage)
    }
    for (index, argument) in zip(given.indices, command.arguments) {
      given[index] = try Self.checked(given[index], argument.completion, for: argument.name)
    }
  }

  private static func checked(_ value: String, _ kind: Completion, for name: String) throws(UsageError) -> String {
    guard case .oneOf(let choices) = kind else { return value }
    if choices.contains(value.lowercased()) { return value.lowercased() }
    let guess = Spelling.nearest(to: value, among: choices).map { "Did you mean \($0)? " } ?? ""
    throw UsageError("“\(value)” is no value for \(name).", "\(guess)Use \(choices.listed(with: "or")).")
  }

  private func unknownCommand(_ word: String, after words: [String]) -> UsageError {
    let sibling = Spelling.nearest(to: word, among: nextWords(after: words)).map { (words + [$0]) }
    let elsewhere = commands.first { $0.words.last == word }?.words
    let meant =
      synonyms[(words + [word]).joined(separator: " ").lowercased()]
      ?? (sibling ?? elsewhere).map { [$0.joined(separator: " ")] }
    let guess = meant.map { lines in "Did you mean \(lines.map { "`\(name) \($0)`" }.listed(with: "or"))?" }
    return UsageError("`\(([name] + words + [word]).joined(separator: " "))` is no command.", guess ?? helpHint(words))
  }

  private func helpHint(_ words: [String]) -> String {
    "Run `\(([name] + words).joined(separator: " ")) --help` to see what there is."
  }
}

extension Option {
  func isSpelt(_ word: String) -> Bool {
    word == "--" + name || word == olderName.map { "--" + $0 } || word == short.map { "-\($0)" }
  }
}
