import MovieSwiftCore
import Platform
import Synchronization
import TerminalKit

/// A private copy of the text that is typed but not saved. It exists only while there is some, so one that is left
/// behind holds what a browser ended with, however it ended.
final class DraftFile: Sendable {
  private struct Status {
    var path: String?
    var isClosed: Bool = false
  }

  private static let prefix: String = "movies-unsaved-"

  private let folders: [String]
  private let today: CalendarDate
  private let status: Mutex<Status> = Mutex(Status())

  /// The first of `folders` that takes the file has it. A save often fails because the library's own is full.
  init(folders: [String], today: CalendarDate) {
    self.folders = folders
    self.today = today
  }

  /// Names what earlier browsers left, which may have had no terminal to say it on.
  var reminder: String? {
    let names = Files.names(in: folders[0]).filter { $0.hasPrefix(Self.prefix) }
    guard let name = names.last else { return nil }
    let others = names.count == 1 ? "" : " and \((names.count - 1).counted("file")) beside it"
    return "Unsaved text is in \(folders[0])/\(name)\(others). Delete what you no longer need."
  }

  func update(to forms: [DiaryForm]) {
    status.withLock { status in if !status.isClosed { _ = write(forms, over: &status.path) } }
  }

  /// The last update. Returns what to tell the user: where the text is, or the text itself if no folder took it.
  func close(with forms: [DiaryForm]) -> [Line] {
    status.withLock { status in
      status.isClosed = true
      guard write(forms, over: &status.path) else {
        return ["This text was not saved, and no file could be written for it:"]
          + Layout.wrap(Self.text(of: forms), to: .max)
      }
      return status.path.map { path in ["The text that you had not saved is in", Line(path)] } ?? []
    }
  }

  private static func text(of forms: [DiaryForm]) -> String { forms.map(\.transcript).joined(separator: "\n") }

  /// Returns false, and leaves the older copy, if no folder takes it.
  private func write(_ forms: [DiaryForm], over path: inout String?) -> Bool {
    guard !forms.isEmpty else {
      if let old = path.take() { unlink(old) }
      return true
    }
    let bytes = Array(Self.text(of: forms).utf8)
    let name = "\(Self.prefix)\(today)-\(String(UInt32.random(in: 0 ... .max), radix: 16)).txt"
    let places = [path].compactMap { $0 } + folders.map { folder in "\(folder)/\(name)" }
    for place in places {
      guard (try? Files.replace(place, with: bytes, mode: 0o600)) != nil else { continue }
      if let old = path, old != place { unlink(old) }
      path = place
      return true
    }
    return false
  }
}
