submission: [garage.cpp, desk.cpp]
provided: [garage.h]
reference: solution/

groups:
  - name: class
    points: 50
    build: {student: [garage.cpp]}
    cases:
      - {name: starts-empty, call: Garage().free_spaces(), returns: 3}
      - name: takes-the-first-free-space
        private: true
        code: |
          Garage g;
          g.plates[0] = "AB 12";
          show(g.park("CD 34"));
          show(g.plates);
      - name: leaves-once
        code: |
          Garage g;
          g.park("AB 12");
          show(g.leave("AA 11"));
          show(g.leave("AB 12"));
          show(g.leave("AB 12"));
          show(g.free_spaces());

  - name: desk
    points: 30
    build: {student: [desk.cpp]}
    cases:
      - {name: fills-up, input: [in A, in B, in C, in D, out B, out B, quit]}

  - name: another-size
    points: 20
    constants: {SPACES: 2}
    cases:
      - {name: fills-up-sooner, input: [in A, in B, in C, quit]}
