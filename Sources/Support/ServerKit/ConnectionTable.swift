/// The open connections. When there are too many, it names one that is only waiting, so that idle or dawdling clients
/// never keep out one that has a request.
struct ConnectionTable {
  private struct Connection {
    let peer: String
    /// The table's count of events when the connection opened, or last got an answer.
    var lastServed: Int
    var isBeingAnswered: Bool = false
  }

  private let limit: Int
  private var connections: [Int32: Connection] = [:]
  private var events: Int = 0

  init(limit: Int) { self.limit = limit }

  /// Adds a connection, and returns the socket that must be shut down for it, if any. That is the longest waiting one of
  /// the peer that has the most, and may be the new one itself.
  mutating func open(_ socket: Int32, from peer: String) -> Int32? {
    events += 1
    connections[socket] = Connection(peer: peer, lastServed: events)
    guard connections.count > limit else { return nil }
    let counts = Dictionary(connections.values.map { ($0.peer, 1) }, uniquingKeysWith: +)
    func claim(_ connection: Connection) -> (Int, Int) { (-counts[connection.peer, default: 0], connection.lastServed) }
    let victim =
      connections.filter { !$0.value.isBeingAnswered }.min { claim($0.value) < claim($1.value) }?.key ?? socket
    connections[victim] = nil
    return victim
  }

  mutating func beginAnswer(on socket: Int32) { connections[socket]?.isBeingAnswered = true }

  mutating func endAnswer(on socket: Int32) {
    events += 1
    connections[socket]?.isBeingAnswered = false
    connections[socket]?.lastServed = events
  }

  mutating func close(_ socket: Int32) { connections[socket] = nil }
}
