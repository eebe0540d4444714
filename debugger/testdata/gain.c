struct stage { int gain; unsigned on : 1; long sum; } stage;
int taps[3] = {1, -2, 3};

int scale(int x)
{
    int y;
    y = x + stage.gain;
    return y;
}

void main(void)
{
    int result;
    stage.gain = 4;
    result = scale(taps[1]);
    for (;;);
}
