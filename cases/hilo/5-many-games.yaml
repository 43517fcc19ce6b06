# No secret here is the same as the one before it, since the handout can be read as ruling that out.
cases:
  - name: over-a-hundred-games
    hint: There is no upper limit on the number of games.
    transcript: |
      How many players (2-4)? <<2>>
      How many games? <<101>>
      Game #1:
      Player 1, make a guess (1-100): <<99>>
      Boom! Player 1 loses.
      Game #2:
      Player 1, make a guess (1-100): <<10>>
      Boom! Player 1 loses.
      Game #3:
      Player 1, make a guess (1-100): <<21>>
      Boom! Player 1 loses.
      Game #4:
      Player 1, make a guess (1-100): <<63>>
      Boom! Player 1 loses.
      Game #5:
      Player 1, make a guess (1-100): <<16>>
      Boom! Player 1 loses.
      Game #6:
      Player 1, make a guess (1-100): <<65>>
      Boom! Player 1 loses.
      Game #7:
      Player 1, make a guess (1-100): <<89>>
      Boom! Player 1 loses.
      Game #8:
      Player 1, make a guess (1-100): <<1>>
      Boom! Player 1 loses.
      Game #9:
      Player 1, make a guess (1-100): <<56>>
      Boom! Player 1 loses.
      Game #10:
      Player 1, make a guess (1-100): <<19>>
      Boom! Player 1 loses.
      Game #11:
      Player 1, make a guess (1-100): <<45>>
      Boom! Player 1 loses.
      Game #12:
      Player 1, make a guess (1-100): <<31>>
      Boom! Player 1 loses.
      Game #13:
      Player 1, make a guess (1-100): <<48>>
      Boom! Player 1 loses.
      Game #14:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #15:
      Player 1, make a guess (1-100): <<39>>
      Boom! Player 1 loses.
      Game #16:
      Player 1, make a guess (1-100): <<40>>
      Boom! Player 1 loses.
      Game #17:
      Player 1, make a guess (1-100): <<60>>
      Boom! Player 1 loses.
      Game #18:
      Player 1, make a guess (1-100): <<29>>
      Boom! Player 1 loses.
      Game #19:
      Player 1, make a guess (1-100): <<55>>
      Boom! Player 1 loses.
      Game #20:
      Player 1, make a guess (1-100): <<4>>
      Boom! Player 1 loses.
      Game #21:
      Player 1, make a guess (1-100): <<81>>
      Boom! Player 1 loses.
      Game #22:
      Player 1, make a guess (1-100): <<13>>
      Boom! Player 1 loses.
      Game #23:
      Player 1, make a guess (1-100): <<27>>
      Boom! Player 1 loses.
      Game #24:
      Player 1, make a guess (1-100): <<64>>
      Boom! Player 1 loses.
      Game #25:
      Player 1, make a guess (1-100): <<39>>
      Boom! Player 1 loses.
      Game #26:
      Player 1, make a guess (1-100): <<74>>
      Boom! Player 1 loses.
      Game #27:
      Player 1, make a guess (1-100): <<33>>
      Boom! Player 1 loses.
      Game #28:
      Player 1, make a guess (1-100): <<62>>
      Boom! Player 1 loses.
      Game #29:
      Player 1, make a guess (1-100): <<56>>
      Boom! Player 1 loses.
      Game #30:
      Player 1, make a guess (1-100): <<94>>
      Boom! Player 1 loses.
      Game #31:
      Player 1, make a guess (1-100): <<14>>
      Boom! Player 1 loses.
      Game #32:
      Player 1, make a guess (1-100): <<73>>
      Boom! Player 1 loses.
      Game #33:
      Player 1, make a guess (1-100): <<30>>
      Boom! Player 1 loses.
      Game #34:
      Player 1, make a guess (1-100): <<35>>
      Boom! Player 1 loses.
      Game #35:
      Player 1, make a guess (1-100): <<72>>
      Boom! Player 1 loses.
      Game #36:
      Player 1, make a guess (1-100): <<51>>
      Boom! Player 1 loses.
      Game #37:
      Player 1, make a guess (1-100): <<90>>
      Boom! Player 1 loses.
      Game #38:
      Player 1, make a guess (1-100): <<10>>
      Boom! Player 1 loses.
      Game #39:
      Player 1, make a guess (1-100): <<14>>
      Boom! Player 1 loses.
      Game #40:
      Player 1, make a guess (1-100): <<89>>
      Boom! Player 1 loses.
      Game #41:
      Player 1, make a guess (1-100): <<49>>
      Boom! Player 1 loses.
      Game #42:
      Player 1, make a guess (1-100): <<11>>
      Boom! Player 1 loses.
      Game #43:
      Player 1, make a guess (1-100): <<94>>
      Boom! Player 1 loses.
      Game #44:
      Player 1, make a guess (1-100): <<22>>
      Boom! Player 1 loses.
      Game #45:
      Player 1, make a guess (1-100): <<3>>
      Boom! Player 1 loses.
      Game #46:
      Player 1, make a guess (1-100): <<82>>
      Boom! Player 1 loses.
      Game #47:
      Player 1, make a guess (1-100): <<56>>
      Boom! Player 1 loses.
      Game #48:
      Player 1, make a guess (1-100): <<96>>
      Boom! Player 1 loses.
      Game #49:
      Player 1, make a guess (1-100): <<69>>
      Boom! Player 1 loses.
      Game #50:
      Player 1, make a guess (1-100): <<64>>
      Boom! Player 1 loses.
      Game #51:
      Player 1, make a guess (1-100): <<37>>
      Boom! Player 1 loses.
      Game #52:
      Player 1, make a guess (1-100): <<80>>
      Boom! Player 1 loses.
      Game #53:
      Player 1, make a guess (1-100): <<39>>
      Boom! Player 1 loses.
      Game #54:
      Player 1, make a guess (1-100): <<26>>
      Boom! Player 1 loses.
      Game #55:
      Player 1, make a guess (1-100): <<27>>
      Boom! Player 1 loses.
      Game #56:
      Player 1, make a guess (1-100): <<100>>
      Boom! Player 1 loses.
      Game #57:
      Player 1, make a guess (1-100): <<51>>
      Boom! Player 1 loses.
      Game #58:
      Player 1, make a guess (1-100): <<53>>
      Boom! Player 1 loses.
      Game #59:
      Player 1, make a guess (1-100): <<67>>
      Boom! Player 1 loses.
      Game #60:
      Player 1, make a guess (1-100): <<74>>
      Boom! Player 1 loses.
      Game #61:
      Player 1, make a guess (1-100): <<12>>
      Boom! Player 1 loses.
      Game #62:
      Player 1, make a guess (1-100): <<73>>
      Boom! Player 1 loses.
      Game #63:
      Player 1, make a guess (1-100): <<14>>
      Boom! Player 1 loses.
      Game #64:
      Player 1, make a guess (1-100): <<58>>
      Boom! Player 1 loses.
      Game #65:
      Player 1, make a guess (1-100): <<11>>
      Boom! Player 1 loses.
      Game #66:
      Player 1, make a guess (1-100): <<7>>
      Boom! Player 1 loses.
      Game #67:
      Player 1, make a guess (1-100): <<84>>
      Boom! Player 1 loses.
      Game #68:
      Player 1, make a guess (1-100): <<40>>
      Boom! Player 1 loses.
      Game #69:
      Player 1, make a guess (1-100): <<54>>
      Boom! Player 1 loses.
      Game #70:
      Player 1, make a guess (1-100): <<96>>
      Boom! Player 1 loses.
      Game #71:
      Player 1, make a guess (1-100): <<86>>
      Boom! Player 1 loses.
      Game #72:
      Player 1, make a guess (1-100): <<95>>
      Boom! Player 1 loses.
      Game #73:
      Player 1, make a guess (1-100): <<6>>
      Boom! Player 1 loses.
      Game #74:
      Player 1, make a guess (1-100): <<44>>
      Boom! Player 1 loses.
      Game #75:
      Player 1, make a guess (1-100): <<31>>
      Boom! Player 1 loses.
      Game #76:
      Player 1, make a guess (1-100): <<25>>
      Boom! Player 1 loses.
      Game #77:
      Player 1, make a guess (1-100): <<86>>
      Boom! Player 1 loses.
      Game #78:
      Player 1, make a guess (1-100): <<95>>
      Boom! Player 1 loses.
      Game #79:
      Player 1, make a guess (1-100): <<86>>
      Boom! Player 1 loses.
      Game #80:
      Player 1, make a guess (1-100): <<61>>
      Boom! Player 1 loses.
      Game #81:
      Player 1, make a guess (1-100): <<68>>
      Boom! Player 1 loses.
      Game #82:
      Player 1, make a guess (1-100): <<75>>
      Boom! Player 1 loses.
      Game #83:
      Player 1, make a guess (1-100): <<58>>
      Boom! Player 1 loses.
      Game #84:
      Player 1, make a guess (1-100): <<45>>
      Boom! Player 1 loses.
      Game #85:
      Player 1, make a guess (1-100): <<92>>
      Boom! Player 1 loses.
      Game #86:
      Player 1, make a guess (1-100): <<78>>
      Boom! Player 1 loses.
      Game #87:
      Player 1, make a guess (1-100): <<37>>
      Boom! Player 1 loses.
      Game #88:
      Player 1, make a guess (1-100): <<3>>
      Boom! Player 1 loses.
      Game #89:
      Player 1, make a guess (1-100): <<10>>
      Boom! Player 1 loses.
      Game #90:
      Player 1, make a guess (1-100): <<78>>
      Boom! Player 1 loses.
      Game #91:
      Player 1, make a guess (1-100): <<49>>
      Boom! Player 1 loses.
      Game #92:
      Player 1, make a guess (1-100): <<34>>
      Boom! Player 1 loses.
      Game #93:
      Player 1, make a guess (1-100): <<17>>
      Boom! Player 1 loses.
      Game #94:
      Player 1, make a guess (1-100): <<38>>
      Boom! Player 1 loses.
      Game #95:
      Player 1, make a guess (1-100): <<100>>
      Boom! Player 1 loses.
      Game #96:
      Player 1, make a guess (1-100): <<16>>
      Boom! Player 1 loses.
      Game #97:
      Player 1, make a guess (1-100): <<17>>
      Boom! Player 1 loses.
      Game #98:
      Player 1, make a guess (1-100): <<58>>
      Boom! Player 1 loses.
      Game #99:
      Player 1, make a guess (1-100): <<23>>
      Boom! Player 1 loses.
      Game #100:
      Player 1, make a guess (1-100): <<67>>
      Boom! Player 1 loses.
      Game #101:
      Player 1, make a guess (1-100): <<61>>
      Boom! Player 1 loses.
      Player 1 loses 101 time(s).
      Player 2 loses 0 time(s).
      Overall winner(s):
      Player 2
