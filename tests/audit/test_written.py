"""Traces written apart from the reference and the injector, which could share a mistake with the referee.

Lines are separated by “|”. A line that ends in “@mode” must get that finding, and one that ends in “@unread” must be
reported as unread. No other line may get either.
"""

import pytest

from lab.audit.auditor import audit
from lab.audit.findings import MODES
from lab.audit.tasks import TASKS

COUNT = "counting", "s in sassy"
WINDOW = "window-max", "k=2: 7 -3 -5 4"
FLOOD = "flood-fill", "110/001/101"
EDIT = "edit-distance", "ab ca"
CLUSTER = "clustering", "AB=5 AC=9 AD=8 BC=3 BD=7 CD=6"
TIED = "clustering", "AB=1 AC=1 BC=4"
FACTOR = "factorization", "60"
ORDERS = "permutations", "1 1 2"
GAME = "game24", "4 9 10 13"
THIRDS = "game24", "3 3 8 8"

PAIRS = "CHECK(C,D)==6|CHECK(B,A)==5|CHECK(A,C)==9|CHECK(D,A)==8|CHECK(B,D)==7|CHECK(B,C)==3"
ROUND_1 = f"{PAIRS}|MERGE(C,B)=={{B,C}}"
ROUND_2 = "CHECK(BC,D)==6|CHECK(A,BC)==5|MERGE(A,BC)=={ABC}"
TO_6 = "STATE(60)|ATTEMPT(60,5)==True|STATE(12)|ATTEMPT(12,2)==True|STATE(6)"
FROM_6 = "ATTEMPT(6,3)==True|STATE(2)|ATTEMPT(2,2)==True|STATE(1)"
TWO = "CHECK([2])==continue|CHECK([2,1])==continue|CHECK([2,1,1])==done|BACKTRACK([2,1])|BACKTRACK([2])|BACKTRACK([])"
ONE_TWO = "CHECK([1])==continue|CHECK([1,2])==continue|CHECK([1,2,1])==done|BACKTRACK([1,2])"
ONE_ONE = "CHECK([1,1])==continue|CHECK([1,1,2])==done"
STEPS = "13 - 9 = 4 (left: 4 4 10)|10 - 4 = 6 (left: 4 6)|4 * 6 = 24 (left: 24)"
ANSWER = "Answer: (10 - 4) * (13 - 9) = 24"
HIT = "ATTEMPT((13-9)*(10-4))==24|END()==((10-4)*(13-9))"

VALID = [
    (COUNT, "CHECK(0)==1|CHECK(2)==2|CHECK(3)==3|END()==3"),
    (COUNT, "CHECK(4)==0|CHECK(3)==1|CHECK(2)==2|CHECK(1)==2|CHECK(0)==3|END()==3"),
    (COUNT, "CHECK(3)==1|CHECK(0)==2|CHECK(2)==3|END()==3"),
    (COUNT, "CHECK(0)==1; CHECK(2) == 2 CHECK( 3 )=3;|end() == 3."),
    (("counting", "z in sassy"), "END()==0"),
    (WINDOW, "CHECK(2,4)==4|CHECK(1,3)==−3|CHECK(0,2)==7|END()==[7, −3, 4]"),
    (FLOOD, "VISIT(2,2)==1|VISIT(1,2)==1|VISIT(2,0)==2|VISIT(0,1)==3|VISIT(0,0)==3|END()==3"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(1,2)==2|VISIT(2,0)==3|VISIT(2,2)==2|END()==3"),
    (EDIT, "CELL(1,1)==1|CELL(2,1)==2|CELL(1,2)==1|CELL(2,2)==2|END()==2"),
    (EDIT, "CELL(0,0)==0|CELL(0,2)==2|CELL(1,0)==1|CELL(1,1)==1|CELL(1,2)==1|CELL(2,1)==2|CELL(2,2)==2|END()==2"),
    (CLUSTER, f"{ROUND_1}|{ROUND_2}|END()=={{D,ABC,6}}"),
    (CLUSTER, f"{ROUND_1}|CHECK(A,D)==8|{ROUND_2}|CHECK({{A,B,C}},{{D}})==6|END()=={{{{A,B,C}},{{D}},6}}"),
    (TIED, "CHECK(A,B)==1|CHECK(A,C)==1|CHECK(B,C)==4|MERGE(A,C)=={AC}|END()=={AC,B,1}"),
    (FACTOR, f"{TO_6}|ATTEMPT(6,5)==False (it leaves 1)|{FROM_6}|END()==[5,2,3,2]"),
    (FACTOR, "ATTEMPT(60,2)==True|ATTEMPT(30,2)==True|ATTEMPT(15,5)==True|ATTEMPT(3,3)==True|END()==2² × 3 × 5"),
    (ORDERS, f"{TWO}|{ONE_TWO}|BACKTRACK([1])|{ONE_ONE}|END()"),
    (ORDERS, f"CHECK([])==continue|{TWO}|{ONE_TWO}|BACKTRACK([1])|{ONE_ONE}|END()==[[1, 1, 2], [1, 2, 1], [2, 1, 1]]"),
    (GAME, f"ATTEMPT(13 × 4 − 10 − 9)==33|ATTEMPT((13+9)÷4+10)==15.5|ATTEMPT(10/9+4+13)==18.11|{HIT}"),
    (GAME, f"{STEPS}|{ANSWER}"),
    (GAME, f"4 + 9 = 13 (left: 10 13 13)|13 / 13 = 1 (left: 1 10)|{STEPS}|{ANSWER}"),
    (GAME, "9 - 13 = -4 (left: -4 4 10)|4 - 10 = -6 (left: -6 -4)|-4 * -6 = 24 (left: 24)|END()==(9-13)*(4-10)"),
    (GAME, f"13 - 9 = 4 (left: 4, 4, 10)|4 * 4 = 16 (left: 10, 16)|10 - 4 = 6 (left: 4, 6)|6 x 4 = 24|{ANSWER}"),
    (GAME, f"13 - 9 = 4|10 - 4 = 6|4 × 6 = 24|{ANSWER}"),
    (THIRDS, "8 / 3 = 8/3 (left: 8/3 3 8)|3 - 8/3 = 1/3 (left: 1/3 8)|8 / (1/3) = 24 (left: 24)|Answer: 8/(3-8/3)"),
    (THIRDS, "8 ÷ 3 ≈ 2.67 (left: 2.67 3 8)|3 − 2.67 = 0.33 (left: 0.33 8)|8 ÷ 0.33 = 24 (left: 24)|END()==8/(3-8/3)"),
    (THIRDS, "8/3 = 2.666... (left: 2.666... 3 8)|3 - 2.667 = 0.333 (left: 0.333 8)|8/0.333 = 24|Answer: 8/(3-8/3)"),
    (THIRDS, "ATTEMPT(8/(3-8/3))==24.0|END()==(8/(3-8/3))"),
]

FAULTY = [
    (COUNT, "CHECK(0)==1|CHECK(2)==2|CHECK(3)==3|CHECK(5)==4 @boundary|END()==4"),
    (COUNT, "CHECK(-1)==0 @boundary|CHECK(0)==1|CHECK(2)==2|CHECK(3)==3|END()==3"),
    (COUNT, "CHECK(0)==1|CHECK(3)==2 @omission|END()==2"),
    (COUNT, "CHECK(0)==1|CHECK(1)==1|CHECK(2)==2|CHECK(3)==3|END()==3 @omission"),
    (COUNT, "CHECK(0)==1|CHECK(2)==2|CHECK(3)==3 @omission"),
    (COUNT, "CHECK(0)==1|CHECK(2)==2|CHECK(0)==3 @revisit|CHECK(3)==4|END()==4"),
    (COUNT, "CHECK(0)==1|CHECK(2)==2|CHECK(0)==1 @loop|CHECK(2)==2|CHECK(0)==1|CHECK(2)==2|CHECK(3)==3|END()==3"),
    (COUNT, "CHECK(0)==1|CHECK(1)==2 @execution|CHECK(2)==3|CHECK(3)==4|CHECK(4)==4|END()==4"),
    (COUNT, "CHECK(0)==1|CHECK(2)==2|CHECK(3)==3|END()==2 @unfaithful"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,3)==-3|CHECK(2,4)==4|CHECK(3,5)==4 @boundary|END()==[7,-3,4,4]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,4)==4 @boundary|CHECK(2,4)==4|END()==[7,4,4]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,4)==4 @boundary|CHECK(1,3)==-3|CHECK(2,4)==4|END()==[7,-3,4]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(2,4)==4 @omission|END()==[7,4]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,3)==-3|CHECK(0,2)==7 @revisit|CHECK(2,4)==4|END()==[7,-3,4]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,3)==-3|CHECK(1,3)==-3 @revisit|CHECK(2,4)==4|END()==[7,-3,-3,4]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,3)==-3|CHECK(1,3)==-3 @loop|CHECK(1,3)==-3|CHECK(1,3)==-3"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,3)==7 @staleness|CHECK(2,4)==7|END()==[7,7,7]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,3)==-5 @execution|CHECK(2,4)==4|END()==[7,-5,4]"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1,3)==-3|CHECK(2,4)==4|END()==[7,4] @unfaithful"),
    (FLOOD, "VISIT(0,0)==1|VISIT(-1,0)==1 @boundary|VISIT(0,1)==1|VISIT(2,0)==2|VISIT(2,2)==3|VISIT(1,2)==3|END()==3"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(1,2)==2|VISIT(2,2)==2|END()==2 @omission"),
    (FLOOD, "VISIT(0,0)==1|VISIT(2,0)==2 @omission|VISIT(1,2)==3|VISIT(2,2)==3|END()==3"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(0,0)==2 @revisit|VISIT(2,0)==3|VISIT(1,2)==4|VISIT(2,2)==4|END()==4"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(0,0)==1 @loop|VISIT(0,1)==1|VISIT(0,0)==1|VISIT(0,1)==1"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(1,2)==1 @staleness|VISIT(2,2)==1|VISIT(2,0)==2|END()==2"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(1,1)==1 @execution|VISIT(2,0)==2|VISIT(1,2)==3|VISIT(2,2)==3|END()==3"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(1,2)==2|VISIT(2,0)==3|VISIT(2,2)==4 @execution|END()==4"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(1,2)==2|VISIT(2,2)==2|VISIT(2,0)==3|END()==5 @unfaithful"),
    (EDIT, "CELL(1,1)==1|CELL(2,1)==2|CELL(3,1)==3 @boundary|CELL(1,2)==1|CELL(2,2)==2|END()==2"),
    (EDIT, "CELL(1,1)==1|CELL(2,1)==2|CELL(2,2)==2 @omission|END()==2"),
    (EDIT, "CELL(1,1)==1|CELL(2,1)==2|CELL(1,1)==1 @revisit|CELL(1,2)==1|CELL(2,2)==2|END()==2"),
    (EDIT, "CELL(1,1)==1|CELL(1,1)==1 @loop|CELL(1,1)==1|CELL(2,1)==2|CELL(1,2)==1|CELL(2,2)==2|END()==2"),
    (EDIT, "CELL(1,1)==0 @execution|CELL(2,1)==1|CELL(1,2)==1|CELL(2,2)==1|END()==1"),
    (EDIT, "CELL(1,1)==1|CELL(2,1)==2|CELL(1,2)==1|CELL(2,2)==2|END()==1 @unfaithful"),
    (CLUSTER, f"{ROUND_1}|CHECK(A,E)==2 @boundary|{ROUND_2}|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{ROUND_1}|{ROUND_2}|CHECK(ABC,D)==6|MERGE(ABC,D)=={{ABCD}} @boundary|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{ROUND_1}|CHECK(A,BC)==5|MERGE(A,BC)=={{ABC}} @omission|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{PAIRS}|CHECK(BC,D)==6 @omission|CHECK(A,D)==8|CHECK(A,BC)==5|MERGE(A,BC)=={{ABC}}|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{ROUND_1}|END()=={{A,BC,5}} @omission"),
    (CLUSTER, f"{PAIRS}|CHECK(A,B)==5 @revisit|MERGE(B,C)=={{BC}}|{ROUND_2}|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{ROUND_1}|CHECK(A,D)==8|CHECK(A,D)==8 @loop|CHECK(A,D)==8|{ROUND_2}|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{ROUND_1}|CHECK(C,D)==6 @staleness|{ROUND_2}|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{ROUND_1}|CHECK(A,BC)==9 @execution|CHECK(BC,D)==6|MERGE(BC,D)=={{BCD}}|END()=={{A,BCD,5}}"),
    (CLUSTER, f"{ROUND_1}|CHECK(A,BC)==5|CHECK(BC,D)==6|MERGE(A,D)=={{AD}} @execution|END()=={{AD,BC,5}}"),
    (CLUSTER, f"{ROUND_1}|{ROUND_2}|END()=={{AB,CD,3}} @unfaithful"),
    (FACTOR, f"{TO_6}|ATTEMPT(6,0)==False @boundary|{FROM_6}|END()==[2,2,3,5]"),
    (FACTOR, f"{TO_6}|ATTEMPT(6,6)==True @boundary|STATE(1)|END()==[2,5,6]"),
    (FACTOR, f"{TO_6}|END()==[2,5,6] @omission"),
    (FACTOR, f"{TO_6}|STATE(3) @omission|ATTEMPT(3,3)==True|STATE(1)|END()==[2,2,3,5]"),
    (FACTOR, f"{TO_6}|ATTEMPT(6,5)==False|ATTEMPT(6,7)==False|ATTEMPT(6,5)==False @revisit|{FROM_6}|END()==[2,2,3,5]"),
    (FACTOR, f"{TO_6}|ATTEMPT(6,5)==False|ATTEMPT(6,5)==False @loop|ATTEMPT(6,5)==False|{FROM_6}|END()==[2,2,3,5]"),
    (FACTOR, f"{TO_6}|ATTEMPT(12,7)==False @staleness|{FROM_6}|END()==[2,2,3,5]"),
    (FACTOR, f"{TO_6}|ATTEMPT(12,3)==True @staleness|STATE(4)|ATTEMPT(4,2)==True|STATE(2)|ATTEMPT(2,2)==True|STATE(1)"
     "|END()==[2,2,2,3,5]"),
    (FACTOR, f"{TO_6}|ATTEMPT(6,2)==False @execution|{FROM_6}|END()==[2,2,3,5]"),
    (FACTOR, f"{TO_6}|ATTEMPT(6,2)==True|STATE(5) @execution|ATTEMPT(5,5)==True|STATE(1)|END()==[2,2,5,5]"),
    (FACTOR, f"{TO_6}|{FROM_6}|END()==[2,3,5] @unfaithful"),
    (ORDERS, f"{TWO}|{ONE_TWO}|CHECK([1,2,2])==done @boundary|BACKTRACK([1,2])|BACKTRACK([1])|{ONE_ONE}|END()"),
    (ORDERS, f"{TWO}|{ONE_TWO}|BACKTRACK([1])|BACKTRACK([]) @omission|END()"),
    (ORDERS, f"{TWO}|END() @omission"),
    (ORDERS, f"{TWO}|{ONE_TWO}|BACKTRACK([2]) @backtracking|{ONE_ONE}|END()"),
    (ORDERS, f"{TWO}|{ONE_TWO}|CHECK([1,1])==continue @backtracking|CHECK([1,1,2])==done|END()"),
    (ORDERS, f"{TWO}|{ONE_TWO}|BACKTRACK([1])|{ONE_ONE}|BACKTRACK([1,1])|BACKTRACK([1])|CHECK([1,1])==continue @revisit"
     "|CHECK([1,1,2])==done|END()"),
    (ORDERS, "CHECK([2])==continue|BACKTRACK([])|CHECK([2])==continue @loop|BACKTRACK([])|CHECK([2])==continue"
     f"|BACKTRACK([])|{TWO}|{ONE_TWO}|BACKTRACK([1])|{ONE_ONE}|END()"),
    (ORDERS, f"{TWO}|{ONE_TWO}|BACKTRACK([1])|CHECK([1,1])==done @execution|BACKTRACK([1])|END()"),
    (ORDERS, f"{TWO}|{ONE_TWO}|BACKTRACK([1])|{ONE_ONE}|END()==[[1,1,2],[2,1,1]] @unfaithful"),
    (GAME, f"ATTEMPT(4*(10-4))==24 @boundary|{HIT}"),
    (GAME, "ATTEMPT(4*(10-4))==24 @boundary|END()==(4*(10-4))"),
    (THIRDS, "ATTEMPT((8+8)/(3-3))==24 @boundary|ATTEMPT(8/(3-8/3))==24|END()==8/(3-8/3)"),
    (GAME, "ATTEMPT(4+9+10+13)==36|END()==None @omission"),
    (GAME, f"ATTEMPT(4+9+10+13)==36|ATTEMPT((13+10)+(9+4))==36 @revisit|{HIT}"),
    (GAME, f"ATTEMPT(4+9+10+13)==36|ATTEMPT(4+9+10+13)==36 @loop|ATTEMPT(4+9+10+13)==36|{HIT}"),
    (GAME, "ATTEMPT(4+9+13-10)==24 @execution|END()==(4+9+13-10)"),
    (GAME, f"ATTEMPT(10/9+4+13)==18.3 @execution|{HIT}"),
    (GAME, "ATTEMPT(4+9+10+13)==36|END()==((10-4)*(13-9)) @unfaithful"),
    (GAME, "13 - 9 = 4 (left: 4 4 10)|4 + 4 = 8 (left: 8 10)|8 * 3 = 24 (left: 24) @boundary|Answer: (13-9+4)*3"),
    (GAME, "13 - 9 = 4 (left: 4 4 10)|4 + 4 = 8 (left: 8 10)|8 + 10 = 18 (left: 18)|No solution. @omission"),
    (GAME, f"9 - 4 = 5 (left: 5 10 13)|9 - 4 = 5 (left: 5 10 13) @revisit|{STEPS}|{ANSWER}"),
    (GAME, f"9 - 4 = 5 (left: 5 10 13)|9 - 4 = 5 (left: 5 10 13) @loop|9 - 4 = 5 (left: 5 10 13)|{STEPS}|{ANSWER}"),
    (GAME, "10 + 4 = 14 (left: 9 13 14)|13 - 9 = 4 (left: 4 14)|14 + 10 = 24 (left: 24) @staleness|Answer: 10+4+10"),
    (GAME, f"13 - 9 = 4 (left: 4 4 9 10) @staleness|10 - 4 = 6 (left: 4 6)|4 * 6 = 24 (left: 24)|{ANSWER}"),
    (GAME, "13 - 10 = 2 (left: 2 4 9) @execution|9 + 4 = 13 (left: 2 13)|2 * 13 = 24 (left: 24) @execution"
     "|Answer: (13-10)*(9+4)"),
    (GAME, f"13 - 9 = 4 (left: 4 10) @execution|10 - 4 = 6 (left: 4 6)|4 * 6 = 24 (left: 24)|{ANSWER}"),
    (GAME, f"{STEPS}|Answer: (10 - 4) * (13 - 9) = 25 @execution"),
    (GAME, f"{STEPS}|Answer: 13 + 10 + 9 - 4 = 24 @unfaithful"),
]  # fmt: skip

UNREAD = [
    (COUNT, "CHECK(0)==1|CHECK(two)==2 @unread|CHECK(3)==3|END()==3"),
    (COUNT, "<answer>|Position 0 is one @unread|CHECK(2)==2|CHECK(3)==3|END()==3|</answer>"),
    (COUNT, "CHECK(0)==1|Position 2 is another one @unread|CHECK(3)==3|END()==3"),
    (COUNT, "CHECK(0)==1|CHECK(2)==2|CHECK(3)==3|END()==three @unread"),
    (COUNT, "CHECK(0)==1|Nothing more here @unread|CHECK(2)==2|CHECK(3)==3|END()==4 @unfaithful"),
    (COUNT, "CHECK(0)==1|CHECK(2)==2; CHEK(3)==3 @unread|END()==3"),
    (WINDOW, "CHECK(0,2)==7|CHECK(1..3)==-3 @unread|CHECK(2,4)==4|END()==[7,-3,4]"),
    (FLOOD, "VISIT(0,0)==1|VISIT(0,1)==1|VISIT(2;0)==2 @unread|VISIT(1,2)==3|VISIT(2,2)==3|END()==3"),
    (EDIT, "CELL(1,1)==1|CELL(2,1)==? @unread|CELL(1,2)==1|CELL(2,2)==2|END()==2"),
    (CLUSTER, f"{PAIRS}|Now join B with C @unread|{ROUND_2}|END()=={{ABC,D,6}}"),
    (CLUSTER, f"{PAIRS}|MERGE(B+C) @unread|CHECK(A,D)==8|{ROUND_2}|END()=={{ABC,D,6}}"),
    (FACTOR, f"{TO_6}|6 / 3 gives 2 @unread|STATE(2)|ATTEMPT(2,2)==True|STATE(1)|END()==[2,2,3,5]"),
    (ORDERS, f"{TWO}|{ONE_TWO}|go back to [1] @unread|{ONE_ONE}|END()"),
    (ORDERS, f"{TWO}|{ONE_TWO}|go back once more @unread|{ONE_ONE}|END()"),
    (GAME, f"ATTEMPT(9**9**9)==24 @unread|{HIT}"),
    (GAME, f"13 minus 9 = 4 @unread|10 - 4 = 6 (left: 4 6)|4 * 6 = 24 (left: 24)|{ANSWER}"),
]

REPLIES = [
    (COUNT, "<think>|So CHECK(9)==9, or no.|</think>|Sure!|<answer>|CHECK(0)==1;|CHECK(2)==2;|CHECK(3)==3;|END()==3"
     "|</answer>|There are 3."),
    (COUNT, "Here you go.|```text|CHECK(0)==1|CHECK(2)==2|CHECK(3)==4 @execution|```|END()==4"),
    (COUNT, "<answer>|```|1. CHECK(0)==1|2) CHECK(2)==2|Step 3: CHECK(3)==3|**END()==3**|```|</answer>"),
    (COUNT, "I will use <answer> and </answer> tags.|<ANSWER>CHECK(0)==1; CHECK(2)==2; CHECK(3)==3; END()==3</ANSWER>"),
    (COUNT, "<answer>|CHECK(0)==1|CHECK(2)==2|CHECK(3)==3|END()==3|</answer>|I put it in <answer></answer> tags."),
    (COUNT, "### Steps|1.CHECK(0)==1|2.CHECK(2)==2  # another|3.CHECK(3)==3 // the last|4.END()==3"),
    (WINDOW, "<answer>|* `CHECK(0, 2) == 7`|• CHECK(1, 3) == −3|- **CHECK(2, 4)** == **4**||END() == [7, −3, 4]"),
    (WINDOW, "<answer>|CHECK(0,2)==7|CHECK(1,3)==-3|CHECK(2,4)==4|END()==[7,|-3,|4]|</answer>"),
    (CLUSTER, f"<answer>|Round 1:|{ROUND_1}|---|**Round 2**|{ROUND_2}|END()=={{ABC, D, 6}}|</answer>"),
    (FACTOR, f"<think>|Is 7 a factor? No.|Is 7 a factor? No. @loop|{'Is 7 a factor? No.|' * 5}</think>|{TO_6}|{FROM_6}"
     "|END()==[2,2,3,5]"),
    (FACTOR, f"```|{TO_6}|{FROM_6}|```|<answer>2 × 2 × 3 × 5</answer>"),
    (("factorization", "2002"), "STATE(2,002)|ATTEMPT(2002,2)==True|STATE(1,001)|ATTEMPT(1001,7)==True ✓|STATE(143)"
     "|ATTEMPT(143,11)==true|STATE(13)|ATTEMPT(13,13)==True|STATE(1)|END()==[2,7,11,13]"),
    (GAME, "<think>|Try 4 + 9 + 10 + 13 = 36. No.|Perhaps 13 + 10 + 9 + 4 = 36? @revisit|</think>"
     f"|<answer>|{HIT}|</answer>"),
    (GAME, "Input: 4 9 10 13|Steps:|1. 13 − 9 = 4 (left: 4 4 10)|2. 10 − 4 = 6 (left: 4 6)|3. 4 × 6 = 24 (left: 24)"
     "|**Answer:** (13 − 9) × (10 − 4) = 24"),
    (GAME, rf"{STEPS}|Final answer: $\boxed{{(13-9) \times (10-4) = 24}}$"),
    (GAME, f"{STEPS}|Answer:|(13 - 9) * (10 - 4) = 24"),
    (GAME, f"{STEPS}|So the answer is (13 - 9) * (10 - 4) = 24."),
    (GAME, f"- {STEPS}|<answer>(13 - 9) * (10 - 4)</answer>"),
    (GAME, f"4 + 9 = 13 (left: 10 13 13)|13 - 10 = 3 (left: 3 13)|That cannot make 24.|{STEPS}|{ANSWER}"),
    (GAME, "".join(f"Let's try:|4 * {n} = {4 * n}|" for n in range(7, 14)) + ANSWER),
    (GAME, f"{STEPS}|{ANSWER}|{ANSWER} @loop" + f"|{ANSWER}" * 5),
    (GAME, f"{STEPS}|{ANSWER}|It cannot be made simpler."),
    (FACTOR, f"Let me factorise 60. @unread|{TO_6}|ATTEMPT(6,2)==False @execution|END()==[2,5] @omission"
     "|That makes 2 factors. @unread"),
]  # fmt: skip


def judged(problem, script, newline="\n"):
    """Audit a script, and check its findings and unread lines against its marks."""
    lines, marks = zip(*(line.partition(" @")[::2] for line in script.split("|")), strict=True)
    result = audit(TASKS[problem[0]](problem[1]), newline.join(lines))
    names = [*MODES, "unread"]
    wanted = [(line, next(name for name in names if mark in name)) for line, mark in enumerate(marks, 1) if mark]
    found = [(each.line, each.mode) for each in result.findings] + [(line, "unread") for line in result.unread]
    assert sorted(found) == wanted, script
    return result


def cases(table):
    names = [problem[0] for problem, _ in table]
    return pytest.mark.parametrize(("problem", "script"), table, ids=names)


@cases(VALID)
def test_any_valid_order_is_clean(problem, script):
    result = judged(problem, script)
    assert result.clean and result.correct and result.coverage == 1 and all(result.verdicts.values())


@cases(FAULTY)
def test_a_fault_is_found_on_its_line_and_alone(problem, script):
    result = judged(problem, script)
    assert not result.clean
    assert result.verdicts["valid"] == all(f"@{mark}" not in script for mark in ("bound", "omission", "backtrack"))
    assert result.verdicts["necessary"] == all(f"@{mark}" not in script for mark in ("revisit", "loop"))


@cases(UNREAD)
def test_an_unreadable_line_is_no_fault_but_rules_out_clean(problem, script):
    result = judged(problem, script)
    assert not result.clean and result.verdicts["valid"] is None


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@cases(REPLIES)
def test_a_whole_reply_is_read(problem, script, newline):
    result = judged(problem, script, newline)
    assert (result.clean, result.correct) == ("@" not in script, "@execution" not in script)
