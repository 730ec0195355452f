import Platform
import Testing

@testable import ServerKit
@testable import TerminalKit
@testable import TestSupport

struct ServerKitTests {
  @Test func `a form's fields come back as they were written`() {
    var random = Seeded(1)
    for _ in 0..<300 {
      let (name, value) = ("n" + random.text(), random.text() + random.pick(["", " +&=%2", "\n"]))
      let body = "first=1&\(name.percentEncoded())=\(value.percentEncoded().replacing("%20", with: "+"))"
      #expect(WebRequest("POST", "/", body: Array(body.utf8)).form == ["first": "1", name: value])
    }
  }

  @Test func `a broken form is still read`() {
    #expect(
      WebRequest("POST", "/", body: Array("a&&b=%zz&=&c=1=2".utf8)).form == ["a": "", "b": "%zz", "": "", "c": "1=2"])
  }

  @Test func `a full table drops the longest waiting connection of the peer with the most`() {
    var table = ConnectionTable(limit: 4)
    #expect(table.open(1, from: "phone") == nil)
    for socket: Int32 in 2...4 { #expect(table.open(socket, from: "flood") == nil) }
    table.beginAnswer(on: 2)
    #expect(table.open(5, from: "tablet") == 3)
  }

  @Test func `a connection that is being answered is never dropped`() {
    var table = ConnectionTable(limit: 1)
    #expect(table.open(1, from: "phone") == nil)
    table.beginAnswer(on: 1)
    #expect(table.open(2, from: "phone") == 2)
  }

  @Test func `only addresses that the internet does not route are private`() {
    let hosts = ["192.168.1.9", "10.0.0.1", "172.31.0.1", "100.64.0.1", "172.32.0.1", "203.0.113.9", "192.168.example"]
    #expect(hosts.map(NetworkAddress.isPrivate) == [true, true, true, true, false, false, false])
  }

  @Test func `a QR code has its three corner marks, and fits a small terminal`() throws {
    let code = try #require(QRCode("https://desk.example-tailnet.ts.net/pair?code=0123456789ABCDEFGHJKMNPQ"))
    let mark = [true, false, true, true, true, false, true]
    #expect(Array(code.squares[3].prefix(7)) == mark)
    #expect(Array(code.squares[3].suffix(7)) == mark)
    #expect(Array(code.squares[code.squares.count - 4].prefix(7)) == mark)
    #expect(code.lines.count <= 20)
  }
}
