# Runs a Perl sub: `functions.pl RETURNS FLAG...`.
# A case is a list of argument lists, one for each call of a curried chain.
#
# An answer may set any global, so the driver reads none, and writes with syswrite. It also
# leaves no successful match in scope at a call: the answer would see it in $1 and in //.

# This comes first so that the answer sees none of the driver's pragmas and variables.
sub Golfbench::evaluate { eval shift }

package Golfbench;

use strict;

my $SHOWN = 200;
# A plain loop costs about half as much as a golfed call.
my $UNROLLED = 256;

my ($returns, @flags) = splice @ARGV;
my ($answer, $flattens);

open my $requests, '<&=', 3 or die "no requests: $!";
open my $replies,  '>&=', 4 or die "no replies: $!";

sub send_line {
    my ($line) = @_;
    $line =~ s/\\/\\\\/g;
    $line =~ s/\n/\\n/g;
    utf8::encode($line);
    $line .= "\n";
    substr($line, 0, syswrite($replies, $line) // exit, '') while length $line;
}

sub describe {
    my ($line) = "$_[0]" =~ /(.*)/;
    return '! ' . substr $line, 0, $SHOWN;
}

sub slurp {
    open my $file, '<:raw', $_[0] or die "cannot read $_[0]: $!\n";
    read $file, my $bytes, -s $file;
    return $bytes;
}

# Finding the answer

# The code that perl itself would put before the answer for these flags.
sub preamble {
    my ($source) = @_;
    my $code = $source =~ /\bsay\b/ ? 'use feature "say";' : '';
    for my $flag (@flags) {
        if (my ($switch, $no, $module, $imports) = $flag =~ /^-[alnpw]*([Mm])(-?)([^=]+)(?:=(.*))?/s) {
            my $list = defined $imports ? "split /,/, q\0$imports\0" : $switch eq 'm' ? '()' : '';
            $code .= ($no ? 'no' : 'use') . " $module $list;";
        }
        $code .= sprintf 'use feature ":%vd";', $^V if $flag =~ /^-[0-9alnpw]*E$/;
    }
    return qq{package main; $code\n#line 1 "answer.pl"\n};
}

# A program, run without its input, might never end.
sub may_be_function {
    my ($source) = @_;
    my $loops = grep /^-[0-9lw]*[anpF]/, @flags, $source =~ /\A#!.*?(-\S+)/;
    return $source =~ ($loops ? qr/\A\s*(\$\w+\s*=\s*)?sub\b/ : qr/\bsub\b|\\&|\beval\b/);
}

# Each named sub, with the text from its name to the next one's.
sub named_subs {
    my (undef, @parts) = split /\bsub\s+(\w+)|\$(\w+)\s*=\s*(?=sub\b)/, $_[0];
    my @subs;
    while (my ($name, $variable, $text) = splice @parts, 0, 3) {
        no strict 'refs';
        my $code = defined $name ? main->can($name) : ${"main::$variable"};
        push @subs, {name => $name // $variable, code => $code, text => $text} if ref $code eq 'CODE';
    }
    return @subs;
}

sub is_helper {
    my ($sub, @all) = @_;
    return scalar grep { $_ != $sub && $_->{text} =~ /(?<![\w\$@%])(&?\$(?=\w+->)|&\$)?$sub->{name}\b/ } @all;
}

# Run the code. Its function is a nameless last value, else a sub that no other calls.
sub find_function {
    my ($source) = @_;
    may_be_function($source) or die "it defines no sub\n";
    my $last = evaluate(preamble($source) . $source);
    die $@ if $@;
    my @subs = named_subs($source);
    return $last if ref $last eq 'CODE' && !grep { $_->{code} == $last } @subs;
    my @mains = grep { !is_helper($_, @subs) } @subs;
    @mains = @subs unless @mains;
    my ($main) = (grep({ $_->{name} eq 'f' } @mains), reverse @mains);
    return $main ? $main->{code} : main->can('f') // die "it defines no sub\n";
}

# Whether it takes a list spread over @_, as most do, or as a reference.
sub takes_flat_lists {
    my ($source) = @_;
    my $dereferences = $source =~ /\@[{\$]|\$#[{\$]|\$\$\w+\[|\$\{[^}]+\}\[|->[\[\@]|\$_\[\d+\]\[/;
    return !$dereferences || $source =~ /(?<!=)(?<!= )\@_/;
}

# Values in and out

my %ESCAPED = (b => "\b", f => "\f", n => "\n", r => "\r", t => "\t");

sub parse_string {
    my ($text) = @_;
    $text =~ s/\\(?:u(....)|(.))/defined $1 ? chr hex $1 : $ESCAPED{$2} \/\/ $2/ge;
    utf8::decode($text);
    return $text;
}

sub parse_cases {
    my ($text) = @_;
    my @open = ([]);
    while ($text =~ /(\[)|(\])|(-?\d+)|"([^"\\]*+|.*?(?<!\\)(?:\\\\)*)"|(true|false)/g) {
        if    (defined $1) { push @open, [] }
        elsif (defined $2) { my $list = pop @open; push @{$open[-1]}, $list }
        else { push @{$open[-1]}, defined $3 ? 0 + $3 : defined $4 ? parse_string($4) : 0 + ($5 eq 'true') }
    }
    my @cases = @{$open[0]};
    if ($flattens) {
        @$_ = map { ref ? @$_ : $_ } @$_ for map { @$_ } @cases;
    }
    return @cases;
}

# An answer can change even a number, through the aliases in @_: every call needs a copy.
sub copy {
    return [map { ref ? copy($_) : $_ } @{$_[0]}];
}

sub as_json {
    my ($value) = @_;
    return '[' . join(',', map { as_json($_) } @$value) . ']' if ref $value eq 'ARRAY';
    return 'undef' unless defined $value;    # No JSON, so it equals no expected value.
    return $value if $returns ne 'str' && $value =~ /\A(0|-?[1-9][0-9]*)\z/;
    return 0 if $returns eq 'int' && $value eq '';    # A false comparison.
    $value =~ s/(["\\])/\\$1/g;
    $value =~ s/([\0-\x1f])/sprintf '\u%04x', ord $1/ge;
    return qq{"$value"};
}

sub shown {
    my ($value) = @_;
    return ref $value eq 'CODE' ? 'sub {...}' : substr as_json($value), 0, $SHOWN;
}

sub result {
    my @calls = @{copy($_[0])};
    my $given = pop @calls;
    {    # This block catches a stray `next` or `last`, which would leave the driver's own loop.
        my $callee = $answer;
        while (my $earlier = shift @calls) {
            $callee = $callee->(@$earlier);
            ref $callee eq 'CODE' or die 'it returned ' . shown($callee) . ", not a sub\n";
        }
        if ($returns eq 'list') {
            my @values = $callee->(@$given);
            return '1 ' . as_json(@values == 1 && ref $values[0] eq 'ARRAY' ? $values[0] : \@values);
        }
        my $value = $callee->(@$given);
        return $returns eq 'truth' ? ($value ? '1 ' : '0 ') . shown($value) : '1 ' . as_json($value);
    }
    die "it used next or last outside a loop\n";
}

# Timing

# A monotonic clock in nanoseconds. A minimal Perl lacks Time::HiRes, but Linux has a system call.
sub make_clock {
    require Config;
    my %clock_gettime = (x86_64 => 228, aarch64 => 113, riscv64 => 113);
    my ($machine) = $Config::Config{archname} =~ /^(\w+)-linux/;
    if (my $number = $clock_gettime{$machine // ''}) {
        my $timespec = pack 'q2', 0, 0;
        return sub {
            syscall $number, 1, $timespec;
            my ($seconds, $nanoseconds) = unpack 'q2', $timespec;
            return $seconds * 1_000_000_000 + $nanoseconds;
        };
    }
    require Time::HiRes;
    return sub { int 1e9 * Time::HiRes::clock_gettime(Time::HiRes::CLOCK_MONOTONIC()) };
}

my ($clock, %blocks);

# A sub that makes `$count` calls in a row, each from the next `$depth` argument lists in its @_.
sub make_block {
    my ($count, $depth) = @_;
    my ($index, $body) = (0, '');
    for (1 .. $count) {
        my $call = join '', '$f', map { '->(@{$_[' . $index++ . ']})' } 1 .. $depth;
        $body .= $returns eq 'truth' ? "++\$true if $call;"
               : $returns eq 'list'  ? "() = $call;"
               :                       "\$value = $call;";
    }
    my ($f, $now, $known) = ($answer, $clock, $returns eq 'truth' ? 0 : $count);
    return eval "sub { my (\$true, \$value, \$start) = ($known, 0, \$now->()); $body"
        . 'return $now->() - $start, $true }';
}

sub measure {
    my ($cases, $passes) = @_;
    $clock //= make_clock();
    my ($elapsed, $true, $next) = (0, 0, 0);
    my $depth = @{$cases->[0]};
    for (my $left = $passes * @$cases; $left > 0;) {
        my $count = $UNROLLED;
        $count /= 2 while $count > $left;
        my $block = $blocks{"$count $depth"} //= make_block($count, $depth);
        my @part = $block->(map { copy($_) } map { @{$cases->[$next++ % @$cases]} } 1 .. $count);
        $elapsed += $part[0];
        $true    += $part[1];
        $left    -= $count;
    }
    return "$elapsed $true";
}

# The protocol

sub receive {
    sysread $requests, my $request, 256 or return;
    return split ' ', $request;
}

sub serve {
    my $source = slurp('answer.pl');
    $0        = 'answer.pl';
    $flattens = takes_flat_lists($source);
    $answer   = eval { find_function($source) } // return send_line(describe($@));
    send_line('ready');
    my @cases;
    while (my ($verb, $argument) = receive()) {
        if ($verb eq 'load') {
            @cases = parse_cases(slurp($argument));
            send_line('ready');
        }
        elsif ($verb eq 'run') {
            for my $case (@cases) {
                send_line(eval { result($case) } // describe($@));
            }
        }
        else {
            send_line(eval { measure(\@cases, $argument) } // describe($@));
        }
    }
}

serve();
