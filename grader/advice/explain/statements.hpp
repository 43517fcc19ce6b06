#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// Points at the statement that printed the wrong text, or that read too soon.
void point_at_statement(Mistake& mistake, const Probe& trace, const Inquiry& inquiry);

// Points at the loop or the wait that a program did not get out of.
void point_at_hang(Mistake& mistake, const Probe& trace, const Inquiry& inquiry);

// A statement over several lines has only one of them in a trace. The wrong text tells which is meant.
void point_within_statement(Mistake& mistake, const Inquiry& inquiry);

// Gives the mistake's line to the cases that it leads.
void share_source(Mistake& mistake, const Inquiry& inquiry);

}  // namespace grader
