import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct RoleTests {
  @Test(arguments: [
    "Self", "self", "Himself", "Herself (voice)", "Themselves", "Self - Host (uncredited)", "Self in TV Broadcast",
    "Narrator (Himself)", "Host - Herself", "(as himself)", "Himself-Director", "(archive footage)",
    "Det. Marsh (archive footage)", "Self / Marsh (archival footage)", "Voice (archive sound)", "Self / Himself",
  ])
  func `an appearance as oneself is not acting`(character: String) { #expect(Role(character: character) == .oneself) }

  @Test(arguments: [
    "", "Ripley", "Narrator (voice)", "Self-Help Guru", "Self Defense Instructor", "Selfridge", "Archive Clerk",
    "Man Who Talks to Himself", "Self / Captain Sharp", "Director",
  ])
  func `a part is acting, whatever it is called`(character: String) { #expect(Role(character: character) == .actor) }

  @Test(arguments: [
    ("Screenplay", "writer"), ("Novel", "writer"), ("Characters", "characters"), ("Co-Producer", "producer"),
    ("Executive Producer", "executive producer"), ("Second Unit Director", "second unit director"),
    ("Original Music Composer", "composer"), ("Director of Photography", "cinematographer"),
  ])
  func `a job has one role`(job: String, word: String) { #expect(Role(job: job).word == word) }

  @Test func `the role that someone is known for comes first, and appearing as themselves last`() {
    let credits = [
      Biography.Credit(film: .tmdb(1), roles: [], jobs: ["Director", "Producer"], characters: ["Self"]),
      Biography.Credit(film: .tmdb(2), roles: [], jobs: ["Producer", "Editor"], characters: ["Self"]),
    ]
    let biography = Biography(person: Person(id: 1, name: "A", department: "Directing"), credits: credits)
    #expect(biography.roles == [.director, .producer, .editor, .oneself])
  }

  @Test func `a credit from an earlier release is sorted by its words`() {
    let credit = Biography.Credit(film: .tmdb(1), roles: ["Director", "Story", "Himself", "Ripley"])
    #expect(credit.kinds == [.director, .writer, .oneself, .actor])
  }

  @Test func `any character is a part or an appearance, and old footage is never a part`() {
    var random = Seeded(31)
    for _ in 0..<500 * effort {
      let text = random.text(from: ["Self", "Himself", " - ", "/", "(", ")", "as ", "archive", " footage"])
      #expect([.actor, .oneself].contains(Role(character: text)), "\(text.debugDescription)")
      #expect(Role(character: text + " (archive footage)") == .oneself, "\(text.debugDescription)")
    }
  }
}
