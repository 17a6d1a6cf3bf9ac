<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<!-- question: 0  -->
  <question type="category">
    <category>
      <text>$course$/top</text>
    </category>
  </question>

  <question type="category">
    <category>
      <text>$course$/top/Week 3</text>
    </category>
  </question>

  <question type="coderunner">
    <name>
      <text>Halves</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p dir="ltr" style="text-align: left;">Halve 2<sup>n</sup>, or any number.</p><p><img src="@@PLUGINFILE@@/two%20halves.svg?time=1" alt="Two halves"></p><pre>def half(n):

    # yours</pre>]]></text>
<file name="two halves.svg" path="/" encoding="base64">PHN2ZyB4bWxucz0naHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmcnLz4=</file>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>3</precheck>
    <answerpreload>def half(n):
    pass</answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>def half(n):
    return n // 2 if n &lt; 0 else n >> 1</answer>
    <testcases>
      <testcase testtype="0" useasexample="1" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(half(8))</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>4</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text><![CDATA[for n in (2, 5):
    print(" ", half(n))]]></text></testcode>
        <stdin><text></text></stdin>
        <expected><text>  1
  2</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(half(-9137))</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>-4569</text></expected>
        <extra><text></text></extra>
        <display><text>HIDE</text></display>
      </testcase>
      <testcase testtype="1" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(half(1))</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>not run</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Greeting</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3_w_input</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer><![CDATA[print("Hello,", input("Name? "))]]></answer>
    <testcases>
      <testcase testtype="0" useasexample="1" hiderestiffail="0" mark="1.0000000" >
        <testcode><text></text></testcode>
        <stdin><text>Zoë</text></stdin>
        <expected><text>Name? Zoë
Hello, Zoë</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text></text></testcode>
        <stdin><text>Bo
</text></stdin>
        <expected><text>Name? Bo
Hello, Bo  
</text></expected>
        <extra><text></text></extra>
        <display><text>HIDE_IF_FAIL</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Partial marks</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>0</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader>NearEqualityGrader</grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>def sign(n):
    return 'plus' if n > 0 else 'minus'</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="0.5000000" >
        <testcode><text>print(sign(1))</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>Plus</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.5000000" >
        <testcode><text>print(sign(-1))</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>Minus</text></expected>
        <extra><text></text></extra>
        <display><text>HIDE</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Reads a file</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>def total(name):
    print(sum(int(n) for n in open(name)) + int(input('More? ')))</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>total('n.txt')</text></testcode>
        <stdin><text>10</text></stdin>
        <expected><text>More? 13</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
<file name="n.txt" path="/" encoding="base64">MQoyCg==</file>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>No answer</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer></answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(f())</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>forty-two</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Outdated answer</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>def f(): return 1</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(f())</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>2</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Prints first</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>x = 1
print('Hi')</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(x)</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>Hi
1</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>In C</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>c_function</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>def f(): return 1</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(f())</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>1</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Own template</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template>{{ STUDENT_ANSWER }}</template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>def f(): return 1</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(f())</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>1</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Random</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams>{"n": 1}</templateparams>
    <twigall>1</twigall>
    <uiplugin></uiplugin>
    <answer>def f(): return 1</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(f())</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>{{ n }}</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>By pattern</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>0</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader>RegexGrader</grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer>def f(): return 1</answer>
    <testcases>
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000" >
        <testcode><text>print(f())</text></testcode>
        <stdin><text></text></stdin>
        <expected><text>1</text></expected>
        <extra><text></text></extra>
        <display><text>SHOW</text></display>
      </testcase>
    </testcases>
  </question>

  <question type="coderunner">
    <name>
      <text>Prototype</text>
    </name>
    <questiontext format="html">
      <text><![CDATA[<p>Do it.</p>]]></text>
    </questiontext>
    <coderunnertype>python3</coderunnertype>
    <prototypetype>2</prototypetype>
    <allornothing>1</allornothing>
    <precheck>0</precheck>
    <answerpreload></answerpreload>
    <template></template>
    <grader></grader>
    <templateparams></templateparams>
    <twigall>0</twigall>
    <uiplugin></uiplugin>
    <answer></answer>
    <testcases>
    </testcases>
  </question>

  <question type="multichoice">
    <name>
      <text>Which loop?</text>
    </name>
    <answer fraction="100" format="html">
      <text>for</text>
      <feedback format="html"><text>Yes.</text></feedback>
    </answer>
    <answer fraction="0" format="html">
      <text>if</text>
    </answer>
  </question>

</quiz>
