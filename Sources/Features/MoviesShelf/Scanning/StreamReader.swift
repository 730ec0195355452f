import MovieSwiftCore
import MoviesCatalog
import Platform

/// Reads the streams of many files, and caches each batch, so that a scan which was stopped need not open them again.
struct StreamReader {
  let tmdb: CachedTMDB
  let program: MediaInfo

  /// Returns the streams of the parts by path, or nil if mediainfo is not installed.
  func streams(in parts: [CopyFiles.Part], progress: ProgressHandler) async throws -> [String: CopyFiles.Streams]? {
    var found: [String: CopyFiles.Streams] = [:]
    for part in parts {
      found[part.path] = try tmdb.cache.value(CopyFiles.Streams.self, for: Self.key(of: part))?.value
    }
    let unread = parts.filter { found[$0.path] == nil }
    var done = 0
    for batch in unread.chunks(of: MediaInfo.batchSize) {
      progress("Reading videos", done, unread.count)
      guard let streams = program.streams(in: batch.map(\.path)) else { return nil }
      for part in batch {
        found[part.path] = streams[part.path]
        if let read = streams[part.path] { try await tmdb.keep(read, as: Self.key(of: part)) }
      }
      done += batch.count
    }
    progress("Reading videos", 1, 1)
    return found
  }

  private static func key(of part: CopyFiles.Part) -> String {
    "streams:" + String(hiddenIDFrom: "\(part.path)|\(part.size)|\(part.modified)")
  }
}

extension CopyFiles {
  /// Takes the first part's streams, with the lengths of all parts. It does nothing unless every part was read.
  mutating func takeStreams(from read: [String: Streams]) {
    let all = parts.compactMap { read[$0.path] }
    guard streams == nil, all.count == parts.count else { return }
    streams = all.first
    streams?.lengths = all.allSatisfy { !$0.lengths.isEmpty } ? all.flatMap(\.lengths) : []
  }
}
