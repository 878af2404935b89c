// The specification language; docs/specifications.md gives its meaning. Keywords are not reserved, and have any case.
grammar Spec;

options { caseInsensitive = true; }

file : 'specification' name '{' (declaration | ';')* '}' ';'? EOF;

declaration
    : layer=('hardware' | 'software') 'counter' type name ('=' path)? ';'              # Counter
    | 'measure' pattern (',' pattern)* ';'                                             # Measure
    | 'event' name ('on' source)? ('{' attribute* '}' | ';')                           # Event
    | 'interval' name '{' 'starts' start=boundary 'ends' end=boundary attribute* '}'   # Interval
    | 'metric' name '=' expression ';'                                                 # Computed
    | 'assert' expression ';'                                                          # Assertion
    | 'how' '{' setting* '}'                                                           # How
    ;

source
    : side=('entry' | 'exit') 'of' path       # AtMethod
    | 'jfr' path ('over' NUMBER)?             # InFlight
    | 'timer' NUMBER                          # OnTimer
    | 'api' TEXT                              # FromApi
    ;

boundary : 'with' name ('where' expression)? ';';
attribute : type name ('=' expression)? ';';
setting : key=name '=' (NUMBER | value=name) ';';
type : 'int' | 'long' | 'double' | 'string' | 'boolean';

expression
    : '(' expression ')'                                                     # Group
    | name '(' expression ')'                                                # Call
    | op=('-' | '!') expression                                              # Operation
    | expression op=('*' | '/') expression                                   # Operation
    | expression op=('+' | '-') expression                                   # Operation
    | expression op=('<' | '<=' | '>' | '>=' | '==' | '!=') expression       # Operation
    | expression op='&&' expression                                          # Operation
    | expression op='||' expression                                          # Operation
    | (NUMBER | TEXT)                                                        # Literal
    | path                                                                   # Reference
    ;

pattern : path ('.' '*')?;
path : name ('.' name)*;

name
    : NAME | 'specification' | 'hardware' | 'software' | 'counter' | 'measure' | 'event' | 'on' | 'interval' | 'starts'
    | 'ends' | 'metric' | 'assert' | 'how' | 'entry' | 'exit' | 'of' | 'jfr' | 'over' | 'timer' | 'api' | 'with'
    | 'where' | 'int' | 'long' | 'double' | 'string' | 'boolean'
    ;

NUMBER : [0-9] [0-9_]* ('.' [0-9]+)? ('e' [+-]? [0-9]+)? (' '? UNIT | [a-z]+)?;
fragment UNIT : 'ns' | 'us' | 'ms' | 's' | 'min' | [kmg] 'i'? 'b' | '%';
TEXT : ["\u201C] ~["\u201D\r\n]* ["\u201D];
NAME : [a-z_$\u00C0-\u1FFF\u3040-\uD7FF] [a-z0-9_$\u00C0-\u1FFF\u3040-\uD7FF]*;
COMMENT : (('//' | '#') ~[\r\n]* | '/*' .*? '*/') -> channel(HIDDEN);
SPACE : [ \t\r\n\f\u00A0]+ -> channel(HIDDEN);
OTHER : .;
